#include "blocks/README.semielim.inc"
