/* A saved tagger, with its checksum made right as a forger would; or an HMM in JSON. */
#include "explain/tagger.h"
#include "fuzz/fuzz.h"
#include "io/tagger_file.h"
#include "learn/toy_corpus.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

bool fuzz(fw_context *ctx, const fw_source *input)
{
    char *bytes = fw_clone(ctx, input->text, input->size + 1, 1);
    if (bytes && input->size > sizeof(uint64_t) && !fw_looks_like_json(input)) {
        const uint64_t checksum = XXH3_64bits(bytes, input->size - sizeof checksum);
        memcpy(bytes + input->size - sizeof checksum, &checksum, sizeof checksum);
    }
    const fw_tagger *tagger =
        bytes ? fw_parse_tagger(ctx, &(fw_source){input->name, bytes, input->size}) : NULL;
    fw_doc *doc = tagger ? fw_doc_create(ctx, FW_FULL) : NULL;
    if (!doc)
        return false;
    fw_explain_weights(doc, tagger, 5, FW_NONE);
    const fw_corpus *corpus = fw_toy_corpus(ctx, 2);
    const fw_decoder *decoder = fw_decoder_create(ctx, tagger, FW_FIND_PATHS | FW_FIND_MARGINALS);
    const fw_tagging *tagging = corpus && decoder ? fw_tag(ctx, decoder, corpus) : NULL;
    if (tagging)
        fw_explain_label(doc, tagging, 0, FW_NONE);
    return !fw_failed(ctx);
}
