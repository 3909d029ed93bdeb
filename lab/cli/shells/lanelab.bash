# shellcheck shell=bash
# Completes lanelab's command line, on top of bash-completion. lab/cli/completion.h describes the answers.
_lanelab() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword split answer word
    _init_completion -s -n =:@ || return
    mapfile -t answer < <("${1/#\~/$HOME}" --complete "${words[@]:0:cword}" "${words[cword]}" 2>/dev/null)

    case ${answer[0]-} in
    files) _filedir ;;
    folders) _filedir -d ;;
    commands) compopt -o filenames && mapfile -t COMPREPLY < <(compgen -c -- "$cur") ;;
    esac

    # A branch's name may hold anything, and readline quotes only once there are file names.
    local typed=${cur//[\\\'\"]/} files=${#COMPREPLY[@]}
    for word in "${answer[@]:1}"; do
        word=${word%%$'\t'*}
        [[ $word == "$typed"* ]] || continue
        if ((files == 0)) && [[ $word == *[^[:alnum:].,/_-]* ]]; then printf -v word %q "$word"; fi
        COMPREPLY+=("$word")
    done
    __ltrim_colon_completions "$cur"
}
complete -F _lanelab lanelab
