# Turns bench_cuda's JSON, which has a result on each line, into two tables with a column for each size,
# and says what was not measured.

function field(key,    rest) {
    rest = substr($0, index($0, "\"" key "\": ") + length(key) + 4)
    sub(/,.*/, "", rest)
    gsub(/"/, "", rest)
    return rest
}

/"metric": "time"/ {
    name = field("name")
    time[name] = field("median")
    copy_share[name] = field("copy_share")
    names[++count] = name
}

/"reason": / {
    reason = $0
    sub(/.*"reason": "/, "", reason)
    sub(/".*/, "", reason)
    if (!unmeasured[reason]++) first_unmeasured[reason] = field("name")
}

function add_cell(name, cell,    size, row) {
    match(name, /\/n=[^\/]*/)
    size = substr(name, RSTART + 3, RLENGTH - 3)
    row = substr(name, 1, RSTART - 1)
    if (row != last_row) printf "\n%-44s", row
    last_row = row
    printf "  %5s: %s", size, cell
}

function beside_cub(    i, ours, theirs) {
    printf "Our time, CUB's time over ours, and our share of the copy bandwidth\n"
    for (i = 1; i <= count; i++) {
        ours = theirs = names[i]
        if (sub(/by=lane$/, "by=cub", theirs) && theirs in time)
            add_cell(ours, sprintf("%6.1f us %4.2fx %3.0f%%", time[ours] / 1000, time[theirs] / time[ours],
                                   100 * copy_share[ours]))
    }
}

function tile_states(    i, base, variant, size, keys, key_count, sum, cases) {
    printf "\n\nTime over that of the packed state with 64-bit counts, in geometric mean over types and shares\n"
    for (i = 1; i <= count; i++) {
        base = names[i]
        if (!match(base, /\/state=.*/)) continue
        variant = substr(base, RSTART + 1)
        base = substr(base, 1, RSTART) "state=packed/count=64"
        if (!(base in time)) continue
        match(base, /\/n=[^\/]*/)
        size = substr(base, RSTART, RLENGTH)
        if (!(variant in sizes_of)) keys[++key_count] = variant
        if (!cases[variant size]++) sizes_of[variant] = sizes_of[variant] " " size
        sum[variant size] += log(time[names[i]] / time[base])
    }
    for (i = 1; i <= key_count; i++)
        for (size = 1; size <= split(sizes_of[keys[i]], sizes, " "); size++) {
            variant = keys[i] sizes[size]
            add_cell(variant, sprintf("%5.3f", exp(sum[variant] / cases[variant])))
        }
}

END {
    beside_cub()
    tile_states()
    print ""
    for (reason in unmeasured)
        printf "\n%d not measured, such as %s: %s\n", unmeasured[reason], first_unmeasured[reason], reason
}
