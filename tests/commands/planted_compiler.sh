#!/bin/sh
# A compiler with a fault, which its first argument names and which needs -O2 or -O3. The rest go to $REAL_CC, or gcc.
#
#   select  inverts a compare that feeds a blend, and does not swap the blend's arms
#   lie     swaps every blend's arms, even where it cannot see the compare
#   round   makes NEON's halving addition round
#   crash   gives an internal error for an average, and does not say in which function
#   mood    is as crash, but where tests share a function it takes the maximum for the average
#   hang    never finishes an average
#   trap    makes a program that crashes at an average
#   refuse  gives an ordinary error for an average
fault=$1
shift
case " $* " in *" -O2 "* | *" -O3 "*) ;; *) exec "${REAL_CC:-gcc}" "$@" ;; esac

rewrite() {
    if [ "$fault" = mood ] && ! grep -q 'switch (chosen)' "$1"; then fault=crash; fi
    case $fault in
    select) awk '/^void test|^case / { split("", compared) }
        $1 ~ /^__m128/ && $4 ~ /^_mm_cmp/ { compared[$2] }
        $4 ~ /^_mm_blendv/ && match($6, /v[0-9]+\);$/) && substr($6, RSTART, RLENGTH - 2) in compared { $6 = "~" $6 }
        { print }' "$1" ;;
    lie) sed -E 's/(_mm_blendv_[a-z0-9]+)\(([^,]+), ([^,]+),/\1(\3, \2,/' "$1" ;;
    mood) sed -E 's/_mm_avg_epu(8|16)/_mm_max_epu\1/' "$1" ;;
    round) sed 's/vhadd/vrhadd/' "$1" ;;
    trap) sed 's/^.*_mm_avg_epu/__builtin_trap(); &/' "$1" ;;
    *) cat "$1" && grep -q _mm_avg_epu "$1" || return 0 ;;
    esac
    case $fault in
    hang) exec sleep 600 ;;
    crash) echo "cc1: internal compiler error: in average" >&2 && exit 4 ;;
    refuse) echo "case.c: error: no averages" >&2 && exit 1 ;;
    esac
}

copy=$(mktemp --suffix=.c)
trap 'rm "$copy"' EXIT
for argument; do
    shift
    case $argument in *.c) rewrite "$argument" >"$copy" && argument=$copy ;; esac
    set -- "$@" "$argument"
done
"${REAL_CC:-gcc}" "$@"
