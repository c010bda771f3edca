#!/bin/sh
# fetch-sources.sh FOLDER PACKAGE...
# Unpacks the distribution's source packages in FOLDER. apt is given its own lists there, made
# from the machine's, so this needs no root and changes nothing outside.
set -eu
mkdir -p "$1/apt/lists/partial" "$1/apt/cache" "$1/apt/sources"
cd "$1"
shift
for list in /etc/apt/sources.list /etc/apt/sources.list.d/debian.* /etc/apt/sources.list.d/ubuntu.*; do
    [ ! -f "$list" ] ||
        sed -e 's/^deb /deb-src /' -e 's/^Types:.*/Types: deb-src/' "$list" >"apt/sources/${list##*/}"
done
apt_get() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/apt/sources" \
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt/cache" \
        -o "APT::Sandbox::User=$(id -un)" "$@"
}
echo "  Fetching the sources of $*"
apt_get update
apt_get source "$@" >fetch.log 2>&1 || { cat fetch.log >&2; exit 1; }
rm -r apt
