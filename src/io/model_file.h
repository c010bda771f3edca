/* Opening a saved model of any kind. */
#ifndef FW_IO_MODEL_FILE_H
#define FW_IO_MODEL_FILE_H

#include "io/classifier.h"
#include "io/tagger_file.h"

typedef struct {
    const char *kind;        /* as `train` names it: "crf", "logistic", ... */
    const fw_tagger *tagger; /* one of these two; the other is NULL */
    const fw_classifier *classifier;
} fw_saved_model;

/* The model in any bytes at all: the container of io/saved.h, or an HMM in JSON. It borrows the
 * source. All is validated, so no file can make a later use unsafe. Linear time. */
bool fw_parse_model(fw_context *ctx, const fw_source *source, fw_saved_model *model);

#endif
