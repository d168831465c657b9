/* Solves any board of up to 25 squares on which completing a shape wins. Python would take minutes over 5x5. */
#include <stdint.h>

#define SLOTS (1 << 24)
#define count __builtin_popcount

static uint32_t shapes[200];
static int shape_count;
/* The transposition table: a position and an aim, with the answer in the lowest bit. */
static uint64_t table[SLOTS];

void set_shapes(const uint32_t *given, int how_many) {
    for (shape_count = 0; shape_count < how_many; shape_count++) shapes[shape_count] = given[shape_count];
    for (int slot = 0; slot < SLOTS; slot++) table[slot] = 0;
}

/* Whether the side to move can get at least `aim`: 1 for a win, 0 for a draw. */
int achieves(uint32_t mine, uint32_t yours, int aim) {
    uint32_t threats = 0, live = 0;
    double my_hope = 0, your_hope = 0, urgency[25] = {0};
    for (int n = 0; n < shape_count; n++) {
        uint32_t gap = shapes[n] & ~(mine | yours);
        int open_to_me = !(shapes[n] & yours), open_to_you = !(shapes[n] & mine);
        if (!open_to_me && !open_to_you) continue;
        if (count(gap) == 1 && open_to_me) return 1;
        if (count(gap) == 1) threats |= gap;
        double weight = 1.0 / (1 << count(gap));
        my_hope += open_to_me * weight;
        your_hope += open_to_you * weight;
        live |= gap;
        for (; gap; gap &= gap - 1) urgency[__builtin_ctz(gap)] += weight * (open_to_me + open_to_you);
    }
    if (count(threats) > 1) return 0;
    /* Erdős and Selfridge's bound: these sums are too small to force a shape. */
    if (aim == 0 && your_hope < 1) return 1;
    if (aim == 1 && my_hope < 0.5) return 0;

    uint64_t key = ((((uint64_t)1 << 25 | yours) << 25 | mine) << 1 | aim) << 1;
    uint64_t *slot = &table[key * 0x9E3779B97F4A7C15u >> 40];
    if ((*slot & ~(uint64_t)1) == key) return *slot & 1;

    int found = 0;
    for (uint32_t left = threats ? threats : live; left && !found;) {
        int square = __builtin_ctz(left);
        for (int other = square; other < 25; other++)
            if (left >> other & 1 && urgency[other] > urgency[square]) square = other;
        left ^= 1u << square;
        found = !achieves(yours, mine | 1u << square, 1 - aim);
    }
    *slot = key | found;
    return found;
}
