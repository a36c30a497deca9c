#include "sim/model.h"

const ModelType fluid_model = {0};
