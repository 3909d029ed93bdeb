#!/bin/sh
# Runs a command beside a Slurm cluster of two nodes, which cannot see the folder $LANE_CLUSTER/unshared.
#
#   LANE_SLURM=1 slurm_cluster.sh COMMAND...
#
# The daemons have a network and process ids of their own: nothing outside reaches them, and they end with the command.
set -eu
PATH=$PATH:/usr/sbin:/sbin

if [ -z "${LANE_SLURM:-}" ]; then
    echo "skipped: needs the package slurm-wlm, and LANE_SLURM=1"
    exit 77
fi
if [ -z "${LANE_CLUSTER:-}" ]; then
    LANE_CLUSTER=$(mktemp -d /tmp/lane-cluster.XXXXXX)
    export LANE_CLUSTER
    trap 'rm -rf "$LANE_CLUSTER"' EXIT
    trap exit INT TERM
    [ "$(id -u)" = 0 ] || as_user="--map-current-user --keep-caps"
    # shellcheck disable=SC2086 # a list of words
    unshare ${as_user:-} --net --pid --uts --kill-child --mount-proc "$0" "$@"
    exit
fi

top=$LANE_CLUSTER
hostname localhost
ip link set lo up
# getaddrinfo gives no address at all to a machine that has only 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
chmod 755 "$top"
mkdir "$top/state" "$top/n1" "$top/n2" "$top/unshared"

export SLURM_CONF="$top/slurm.conf"
cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$top/munge.socket
StateSaveLocation=$top/state
SlurmdSpoolDir=$top/%n
SlurmctldPidFile=$top/slurmctld.pid
SlurmdPidFile=$top/%n.pid
SlurmctldLogFile=$top/slurmctld.log
SlurmdLogFile=$top/%n.log
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
ReturnToService=2
NodeName=n1 NodeAddr=127.0.0.1 NodeHostname=localhost Port=17001 CPUs=4 Features=old
NodeName=n2 NodeAddr=127.0.0.1 NodeHostname=localhost Port=17002 CPUs=4 Features=new
PartitionName=all Nodes=n1,n2 Default=YES
PartitionName=first Nodes=n1
PartitionName=closed Nodes=n1,n2 State=DOWN
EOF

mungekey --create --keyfile="$top/munge.key"
munged --force --key-file="$top/munge.key" --socket="$top/munge.socket" --pid-file="$top/munge.pid" \
    --log-file="$top/munge.log" --seed-file="$top/munge.seed"
slurmctld
for node in n1 n2; do
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount sh -c 'mount -t tmpfs none "$0" && slurmd -N "$1"' "$top/unshared" $node
done

tries=0
until [ "$(sinfo --noheader --partition=all --states=idle --format=%D)" = 2 ]; do
    tries=$((tries + 1))
    [ $tries -lt 300 ] || { tail "$top"/*.log && exit 1; }
    sleep 0.2
done
"$@"
