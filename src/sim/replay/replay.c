#include "sim/model.h"

const ModelType replay_model = {0};
