# A file may include headers of its own folder and of the folders before it in this list.
# A header named *_private.h is for its own folder only.
BEGIN {
    n = split("base factor graph infer chain models learn lang io doc explain verify ask " \
              "practice lesson chapters cli web", order)
    for (i = 1; i <= n; i++) rank[order[i]] = i
}
/^#include "[a-z]+\// {
    own = path[split(FILENAME, path, "/") - 1]
    split($2, part, /["\/]/)
    if (!(own in rank) || rank[part[2]] > rank[own] || (part[2] != own && $2 ~ /_private/)) {
        printf "%s:%d: %s may not include %s\n", FILENAME, FNR, own, $2
        bad = 1
    }
}
END { exit bad }
