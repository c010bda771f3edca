/* A derivation with every kind of node in it, for the renderers' tests. */
#ifndef TESTS_SAMPLE_DOC_H
#define TESTS_SAMPLE_DOC_H

#include "doc/doc.h"

/* `name` stands wherever a user's text can. NULL, or incomplete, if memory is short. */
fw_doc *sample_doc(fw_context *ctx, fw_detail detail, const char *name);

#endif
