/* Usage: relay PORT MEGABITS ROUND_TRIP_MS
 * A slow link, for ssh's ProxyCommand: joins standard input and output to a port of 127.0.0.1.
 * Each way, bytes queue for a wire of that rate and arrive half a round trip after leaving it. */
#include <arpa/inet.h>
#include <math.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/scalar.h"

enum {
    PACKET_BYTES = 1448,
    MAX_PACKETS = 4096,
    QUEUE_BYTES = 128 * 1024, /* What waits for the wire, as in a home router. */
    SOCKET_BYTES = 64 * 1024,
};

typedef struct Packet {
    double arrives_at;
    ssize_t length; /* 0 is the end of the stream. */
    char bytes[PACKET_BYTES];
} Packet;

typedef struct Way {
    int from;
    int to;
    double bytes_per_second;
    double delay;
    double free_at;
    size_t taken;
    size_t delivered;
    Packet packets[MAX_PACKETS];
} Way;

static bool has_room(const Way *way, double now)
{
    return way->from >= 0 && way->taken - way->delivered < MAX_PACKETS &&
           (way->free_at - now) * way->bytes_per_second < QUEUE_BYTES;
}

static void take(Way *way, double now)
{
    Packet *packet = &way->packets[way->taken++ % MAX_PACKETS];
    packet->length = read(way->from, packet->bytes, PACKET_BYTES);
    if (packet->length <= 0) {
        packet->length = 0;
        way->from = -1;
    }
    way->free_at = max_double(way->free_at, now) + (double)packet->length / way->bytes_per_second;
    packet->arrives_at = way->free_at + way->delay;
}

/* Returns when the next packet arrives. Ends the program at the end of either stream. */
static double deliver(Way *way, double now)
{
    for (; way->delivered < way->taken; way->delivered++) {
        const Packet *packet = &way->packets[way->delivered % MAX_PACKETS];
        if (packet->arrives_at > now) {
            return packet->arrives_at;
        }
        if (packet->length == 0 || write(way->to, packet->bytes, (size_t)packet->length) < 0) {
            exit(EXIT_SUCCESS);
        }
    }
    return INFINITY;
}

static int connect_to(uint16_t port)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int server = socket(AF_INET, SOCK_STREAM, 0);
    if (server < 0 || setsockopt(server, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) != 0 ||
        setsockopt(server, SOL_SOCKET, SO_RCVBUF, &(int){SOCKET_BYTES}, sizeof(int)) != 0 ||
        connect(server, (const struct sockaddr *)&address, sizeof address) != 0) {
        perror("relay");
        exit(EXIT_FAILURE);
    }
    return server;
}

int main(int argc, char **argv)
{
    static Way ways[2];
    if (argc != 4) {
        fputs("usage: relay PORT MEGABITS ROUND_TRIP_MS\n", stderr);
        return EXIT_FAILURE;
    }
    ways[0].from = STDIN_FILENO;
    ways[0].to = ways[1].from = connect_to((uint16_t)strtol(argv[1], NULL, 10));
    ways[1].to = STDOUT_FILENO;
    ways[0].bytes_per_second = ways[1].bytes_per_second = strtod(argv[2], NULL) * 1e6 / 8.0;
    ways[0].delay = ways[1].delay = strtod(argv[3], NULL) / 2e3;
    for (;;) {
        const double now = clock_seconds();
        const double wait = min_double(deliver(&ways[0], now), deliver(&ways[1], now)) - now;
        struct pollfd sources[] = {{has_room(&ways[0], now) ? ways[0].from : -1, POLLIN, 0},
                                   {has_room(&ways[1], now) ? ways[1].from : -1, POLLIN, 0}};
        poll(sources, COUNT_OF(sources), isinf(wait) ? -1 : (int)ceil(wait * 1e3));
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            if (sources[i].revents) {
                take(&ways[i], clock_seconds());
            }
        }
    }
}
