# shellcheck shell=bash
# bash completion for gravitty, which knows its own words: see --complete in gravitty(1).
_gravitty() {
    # bash breaks words at "=", so take them from the line, and give back only what follows it.
    local line=${COMP_LINE:0:COMP_POINT} word before head offer
    word=${line##* }
    read -ra before <<<"${line% *}"
    head=${word%"$2"}
    COMPREPLY=()
    while IFS=$'\t' read -r offer _; do
        if [[ $offer == / ]]; then
            mapfile -t COMPREPLY < <(compgen -f -- "$2")
            compopt -o filenames
        else
            COMPREPLY+=("${offer#"$head"}")
        fi
    done < <("$1" --complete "${before[-1]##* } $word" 2>/dev/null)
    if [[ ${COMPREPLY[0]:-} == *= ]]; then
        compopt -o nospace
    fi
}
complete -F _gravitty gravitty
