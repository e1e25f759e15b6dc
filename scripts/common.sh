# shellcheck shell=bash
# What the scripts share. Sourced from the project's root.

# Installs the Debian packages in the given lists that are missing.
install_packages() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. What is needed is listed in: $*" >&2
        return
    fi
    while read -r package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done < <(sort -u "$@")
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Each line of the given lists is a program, then the conda-forge packages that bring it. One that
# is not on PATH is put at its end, and with "install" as the first argument is fetched if need be.
# A name that is no program, such as new-git, adds a second version behind the system's.
find_conda_programs() {
    local program packages prefix
    while read -r program packages; do
        ! command -v "$program" >/dev/null || continue
        prefix=${XDG_CACHE_HOME:-$HOME/.cache}/hotset/toolchains/$program
        if [[ $1 == install && ! -e $prefix/.complete ]] && command -v micromamba >/dev/null; then
            echo "Installing from conda-forge into $prefix: $packages" >&2
            # shellcheck disable=SC2086 # a list of words
            micromamba create -q -y -p "$prefix" -c conda-forge $packages </dev/null >/dev/null
            touch "$prefix/.complete"
        fi
        PATH=$PATH:$prefix/bin:$prefix/lib/$program # the second is where dotnet is
    done < <(cat /dev/null "${@:2}")
}

# The folder that has zig's C libraries, as source and headers.
zig_libraries() {
    zig env | sed -n 's/^ *\.lib_dir = "\(.*\)",$/\1/p'
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    local generator=(-G Ninja)
    [[ ! -f $1/CMakeCache.txt ]] || generator=()
    cmake -S . -B "$1" "${generator[@]}" --log-level=WARNING "${@:2}" >/dev/null
}
