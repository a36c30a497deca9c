#include "sim/model.h"

const ModelType impact_model = {0};
