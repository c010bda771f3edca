# Compiles .po files into the rows of a C table: {"English", "Chinese"},
function flush() {
    if (id != "" && text != "" && !fuzzy && !(id in seen)) {
        seen[id] = 1
        printf "{\"%s\", \"%s\"},\n", id, text
    }
    id = text = field = ""
    fuzzy = 0
}
function quoted() { return substr($0, index($0, "\"") + 1, length($0) - index($0, "\"") - 1) }
FNR == 1 || /^$/ { flush() }
/^#,.*fuzzy/ { fuzzy = 1 }
/^msg/ { field = $1 }
/^(msg|")/ && field == "msgid" { id = id quoted() }
/^(msg|")/ && field ~ /^msgstr/ { text = text quoted() }
END { flush() }
