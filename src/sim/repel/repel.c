#include "sim/model.h"

const ModelType repel_model = {0};
