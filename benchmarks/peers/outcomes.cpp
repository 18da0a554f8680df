// The outcome search that a specialist would write for one game: negamax with a table, symmetry,
// move ordering, bounds, and children looked up first. Its table keeps only hashes.
//
//     outcomes domineering|clobber|nogo ROWS COLUMNS
//
// prints whether Left and Right win by starting, and the number of positions searched.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

using Word = std::uint64_t;
using Cells = unsigned __int128;

int stride, symmetries;
Cells whole;
Word nodes;

inline int count(Cells x) { return __builtin_popcountll(x) + __builtin_popcountll(x >> 64); }
inline int lowest(Cells x) { return Word(x) ? __builtin_ctzll(x) : 64 + __builtin_ctzll(x >> 64); }
inline Cells only(int cell) { return Cells(1) << cell; }
inline Cells beside(Cells x) { return (x << 1 | x >> 1 | x << stride | x >> stride) & whole; }

// Zobrist hashes of a board, one for each of its images.
Word zobrist[2][128][8], right_to_move;
struct Hashes {
    Word of[8];
    void toggle(int colour, int cell) {
        for (int image = 0; image < 8; image++) of[image] ^= zobrist[colour][cell][image];
    }
    Word key(int player) const {
        return (*std::min_element(of, of + symmetries) ^ (player ? right_to_move : 0)) * 0x9E3779B97F4A7C15;
    }
};

// Each bucket keeps the entry that took the most work, and the newest.
const int TABLE_BITS = 22;
std::vector<Word> table(2u << TABLE_BITS);
inline Word* bucket(Word key) { return &table[(key >> (64 - TABLE_BITS)) * 2]; }
inline int look_up(Word key) {
    for (Word* entry : {bucket(key), bucket(key) + 1})
        if (*entry && *entry >> 8 == key << 8 >> 8) return *entry & 1;
    return -1;
}
inline bool store(Word key, bool wins, Word work = 1) {
    Word *entries = bucket(key), size = 64 - __builtin_clzll(work + 1), entry = key << 8 | size << 1 | wins;
    if (size >= (entries[0] & 255) >> 1) std::swap(entry, entries[0]);
    entries[1] = entry;
    return wins;
}

struct Move {
    int promise, from, to;
    Word key;
};

template <class Wins>
inline bool search(Word key, Move* moves, int size, Wins child_wins) {
    for (int i = 0; i < size; i++)
        if (look_up(moves[i].key) == 0) return store(key, true);
    Word before = nodes;
    bool wins = false;
    for (int i = 0; i < size && !wins; i++) {
        auto is_worse = [](const Move& a, const Move& b) { return a.promise < b.promise; };
        std::swap(moves[i], *std::max_element(moves + i, moves + size, is_worse));
        wins = !child_wins(moves[i].from, moves[i].to);
    }
    return store(key, wins, nodes - before);
}

// The first cells of as many dominoes as fit, each lying along the shift `along`.
inline Cells packed(Cells empty, int along) {
    Cells free = empty & empty >> along, taken = 0;
    while (free) {
        Cells first = free & ~(free << along);
        taken |= first;
        free &= ~(first | first << along);
    }
    return taken;
}
inline Cells untouched(Cells empty, int across) { return empty & ~(empty << across) & ~(empty >> across); }

// Whether safe and vulnerable dominoes outnumber the moves that the other player can have.
inline bool is_sure(Cells empty, int along, int across, int other_moves, bool starts) {
    Cells own = untouched(empty, across), safe = packed(own, along);
    Cells weak = packed(empty & ~(safe | safe << along), along), covered = weak | weak << along;
    Cells touching = covered & (covered << across | covered >> across);
    int paired = count(weak & (touching | touching >> along)), lone = count(weak) - paired;
    int kept = paired / 3 + lone / 2 + (starts && (paired % 3 || lone % 2));
    int room = (count(empty & ~own) - 2 * kept + std::min(kept, count(covered & own))) / 2;
    return count(safe) + kept >= std::min(other_moves, room) + starts;
}

bool domineering(Cells empty, int player, const Hashes& hashes) {
    nodes++;
    int along = player ? 1 : stride, across = player ? stride : 1, size = 0;
    Cells places = empty & empty >> along;
    if (!places) return false;
    Word key = hashes.key(player);
    if (int known = look_up(key); known >= 0) return known;
    auto after = [&](int from, int to) {
        Hashes changed = hashes;
        changed.toggle(0, from), changed.toggle(0, to);
        return changed;
    };
    Move moves[128];
    for (; places; places &= places - 1) {
        int from = lowest(places), to = from + along;
        Cells left = empty ^ only(from) ^ only(to);
        int own = count(packed(left, along)), own_safe = count(packed(untouched(left, across), along));
        int other = count(packed(left, across)), other_safe = count(packed(untouched(left, along), across));
        if (other <= own_safe) return store(key, true);
        if (other_safe > own) continue;
        if (is_sure(left, along, across, other, false)) return store(key, true);
        if (is_sure(left, across, along, own, true)) continue;
        int mobility = count(left & left >> along) - count(left & left >> across);
        moves[size] = {64 * (own - other + own_safe - other_safe) + 4 * mobility, from, to, after(from, to).key(!player)};
        __builtin_prefetch(bucket(moves[size++].key));
    }
    return search(key, moves, size, [&](int from, int to) {
        return domineering(empty ^ only(from) ^ only(to), !player, after(from, to));
    });
}

bool clobber(Cells own, Cells other, int player, Hashes hashes) {
    nodes++;
    Cells all = own | other, live = (own & beside(other)) | (other & beside(own));
    if (!live) return false;
    for (Cells last = 0; last != live;) last = live, live |= beside(live) & all;
    for (Cells dead = all & ~live; dead; dead &= dead - 1)
        hashes.toggle(own >> lowest(dead) & 1 ? player : !player, lowest(dead));
    own &= live, other &= live;
    Word key = hashes.key(player);
    if (int known = look_up(key); known >= 0) return known;
    auto after = [&](int from, int to) {
        Hashes changed = hashes;
        changed.toggle(player, from), changed.toggle(player, to), changed.toggle(!player, to);
        return changed;
    };
    Move moves[256];
    int size = 0;
    for (int step : {1, -1, stride, -stride})
        for (Cells movers = own & (step > 0 ? other >> step : other << -step); movers; movers &= movers - 1) {
            int from = lowest(movers), to = from + step;
            Cells ours = own ^ only(from) ^ only(to), theirs = other ^ only(to), near = beside(ours | theirs);
            int attackers = count(ours & beside(theirs)), victims = count(theirs & beside(ours));
            if (!attackers) return store(key, true);
            int promise = 8 * attackers - 9 * victims + 4 * (count(ours & near) - count(theirs & near));
            moves[size] = {promise, from, to, after(from, to).key(!player)};
            __builtin_prefetch(bucket(moves[size++].key));
        }
    return search(key, moves, size, [&](int from, int to) {
        return clobber(other ^ only(to), own ^ only(from) ^ only(to), !player, after(from, to));
    });
}

// Where each of the two colours may play.
inline std::pair<Cells, Cells> legal(Cells own, Cells other) {
    Cells empty = whole & ~(own | other), open = beside(empty) & empty, spare[2] = {open, open}, last[2] = {0, 0};
    for (int colour : {0, 1})
        for (Cells stones = colour ? other : own; stones;) {
            Cells group = stones & -stones;
            for (Cells before = 0; before != group;) before = group, group |= beside(group) & stones;
            stones &= ~group;
            Cells liberties = beside(group) & empty;
            (liberties & (liberties - 1) ? spare : last)[colour] |= liberties;
        }
    return {spare[0] & ~last[1], spare[1] & ~last[0]};
}

bool nogo(Cells own, Cells other, int player, const Hashes& hashes) {
    nodes++;
    Word key = hashes.key(player);
    if (int known = look_up(key); known >= 0) return known;
    auto after = [&](int cell) {
        Hashes changed = hashes;
        changed.toggle(player, cell);
        return changed;
    };
    Move moves[128];
    int size = 0;
    for (Cells places = legal(own, other).first; places; places &= places - 1) {
        int cell = lowest(places);
        auto [ours, theirs] = legal(own | only(cell), other);
        if (!theirs) return store(key, true);
        if (!ours) continue;
        Cells near = beside(only(cell));
        int promise = 16 * (count(ours) - count(theirs)) - 4 * count(near & own) + count(near & other);
        moves[size++] = {promise, cell, 0, after(cell).key(!player)};
    }
    return search(key, moves, size, [&](int cell, int) { return nogo(other, own | only(cell), !player, after(cell)); });
}

int main(int count, char** arguments) {
    if (count != 4) return std::fputs("usage: outcomes domineering|clobber|nogo ROWS COLUMNS\n", stderr), 2;
    std::string game = arguments[1];
    int rows = std::stoi(arguments[2]), columns = std::stoi(arguments[3]);
    stride = columns + 1;
    symmetries = rows == columns && game != "domineering" ? 8 : 4;
    std::mt19937_64 draw(1);
    right_to_move = draw();
    Word plain[2][128];
    for (auto& colour : plain)
        for (Word& hash : colour) hash = draw();
    Cells stones[2] = {0, 0};
    Hashes hashes{};
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            int cell = row * stride + column, colour = (row + column) % 2;
            whole |= only(cell);
            for (int image = 0; image < 8; image++) {
                int y = image & 1 ? rows - 1 - row : row, x = image & 2 ? columns - 1 - column : column;
                if (image & 4 && rows == columns) std::swap(y, x);
                for (int owner : {0, 1}) zobrist[owner][cell][image] = plain[owner][y * stride + x];
            }
            if (game == "clobber") stones[colour] |= only(cell), hashes.toggle(colour, cell);
        }
    auto wins = [&](int player) {
        if (game == "domineering") return domineering(whole, player, hashes);
        if (game == "nogo") return nogo(0, 0, player, hashes);
        return clobber(stones[player], stones[!player], player, hashes);
    };
    bool is_own_negative = game == "nogo" || (game == "domineering" ? rows == columns : rows * columns % 2 == 0);
    bool left = wins(0), right = is_own_negative ? left : wins(1);
    std::printf("%s %s %llu\n", left ? "win" : "loss", right ? "win" : "loss", (unsigned long long)nodes);
}
