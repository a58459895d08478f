#!/bin/sh
# Runs a command on the first of three hosts: network namespaces that reach each other and nothing else. Needs root.
set -e
FIRESTEEL_HOSTS=firesteel$$
export FIRESTEEL_HOSTS
remove() {
    for host in 1 2 3; do
        ip netns pids "$FIRESTEEL_HOSTS-$host" | xargs -r kill -9 2>/dev/null || true
        ip netns delete "$FIRESTEEL_HOSTS-$host"
    done
}
trap remove EXIT
trap 'exit 1' INT TERM
for host in 1 2 3; do
    ip netns add "$FIRESTEEL_HOSTS-$host"
    ip -n "$FIRESTEEL_HOSTS-$host" link set lo up
done
head="ip -n $FIRESTEEL_HOSTS-1"
$head link add switch type bridge
$head address add 10.77.0.1/24 dev switch
$head link set switch up
for host in 2 3; do
    $head link add "port$host" type veth peer name wire netns "$FIRESTEEL_HOSTS-$host"
    $head link set "port$host" master switch up
    ip -n "$FIRESTEEL_HOSTS-$host" address add "10.77.0.$host/24" dev wire
    ip -n "$FIRESTEEL_HOSTS-$host" link set wire up
done
ip netns exec "$FIRESTEEL_HOSTS-1" "$@"
