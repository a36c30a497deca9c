# shellcheck shell=bash
# A private sshd on loopback, with its own keys, configuration and port, and a slow link to it.
# Needs $BUILD_DIR, with the relay and the viewer built.

# sshd_start FOLDER: sets sshd_folder, sshd_port and sshd_pid. The caller kills it.
sshd_start() {
    sshd_folder=$1
    ssh-keygen -q -t ed25519 -N '' -f "$sshd_folder/host"
    ssh-keygen -q -t ed25519 -N '' -f "$sshd_folder/user"
    echo "private $(cat "$sshd_folder/host.pub")" >"$sshd_folder/known_hosts"
    printf '%s\n' 'ListenAddress 127.0.0.1' "HostKey $sshd_folder/host" \
        "AuthorizedKeysFile $sshd_folder/user.pub" 'AuthenticationMethods publickey' \
        'StrictModes no' 'PermitUserRC no' 'DisableForwarding yes' 'PidFile none' \
        "SetEnv XDG_CONFIG_HOME=$sshd_folder XDG_CONFIG_DIRS=$sshd_folder" \
        'Compression no' >"$sshd_folder/sshd_config"
    ((EUID != 0)) || mkdir -p /run/sshd

    # Nothing connects until our own sshd says that it holds the port.
    for _ in 1 2 3 4 5; do
        sshd_port=$((20000 + RANDOM % 10000))
        : >"$sshd_folder/log"
        /usr/sbin/sshd -D -f "$sshd_folder/sshd_config" -p "$sshd_port" -E "$sshd_folder/log" &
        sshd_pid=$!
        while kill -0 "$sshd_pid" 2>/dev/null; do
            grep -q 'Server listening' "$sshd_folder/log" && return
            sleep 0.05
        done
    done
    cat "$sshd_folder/log" >&2
    return 1
}

# view_over_ssh MEGABITS KIND COLUMNS ROWS SETTLE WATCH KEYS COMMAND: runs the command at the far
# end of a link with a round trip of 100 ms, and prints what viewer.c saw.
view_over_ssh() {
    local tools=$BUILD_DIR/tests/app/live
    printf '%s\n' "ProxyCommand $tools/relay $sshd_port $1 100" 'BatchMode yes' 'LogLevel error' \
        "IdentityFile $sshd_folder/user" 'IdentitiesOnly yes' 'IdentityAgent none' \
        "UserKnownHostsFile $sshd_folder/known_hosts" 'Compression no' >"$sshd_folder/ssh_config"
    printf '%s\n' 'trap : INT' "LANG=C.UTF-8 $8" 'printf "\033\\\\\nBYE\n"' >"$sshd_folder/remote"
    "$tools/viewer" "${@:2:6}" "exec ssh -t -F $sshd_folder/ssh_config private exec sh $sshd_folder/remote"
}

# in_tmux TMUX COMMAND: prints a command for view_over_ssh that runs this one in a private tmux.
in_tmux() {
    echo 'set -g status off' >"$sshd_folder/tmux.conf"
    echo "$1 -T RGB -S $sshd_folder/tmux -f $sshd_folder/tmux.conf new-session '$2; echo BYE; sleep 0.3'"
}
