#include "games/chess/attacks.hpp"

namespace bestmove::chess {
namespace {

struct Step {
  int files;
  int ranks;

  Step operator-() const { return {-files, -ranks}; }
};

constexpr Step kLines[2][2] = {{{1, 1}, {1, -1}}, {{1, 0}, {0, 1}}};  // by Slider
constexpr Step kKnightSteps[] = {{1, 2}, {2, 1}, {2, -1}, {1, -2}};

/// The squares reached by repeating `step`, up to and including the first occupied one.
Bitboard ray(Square from, Step step, Bitboard occupied) {
  Bitboard reached = 0;
  int file = file_of(from) + step.files;
  int rank = rank_of(from) + step.ranks;
  while (0 <= file && file < 8 && 0 <= rank && rank < 8 && !(reached & occupied)) {
    reached |= bit(square_at(file, rank));
    file += step.files;
    rank += step.ranks;
  }
  return reached;
}

Bitboard both_ways(Square from, Step step, Bitboard occupied) {
  return ray(from, step, occupied) | ray(from, -step, occupied);
}

/// Visits the subsets in rising order, which is also the order of their PEXT indices.
void for_each_subset(Bitboard set, auto visit) {
  Bitboard subset = 0;
  do {
    visit(subset);
    subset = (subset - set) & set;
  } while (subset);
}

LineAttacks line_attacks(Square from, Step step) {
  // The b-file lifts a square of any file to the top rank. A file's own squares are lifted by a
  // diagonal, whose steps of nine bits lay them side by side.
  constexpr Bitboard kC2ToH7 = 0x0080'4020'1008'0400;
  const Bitboard ends = (step.files ? kFileA | kFileH : 0) |
                        (step.ranks ? whole_rank(kWhite, 0) | whole_rank(kBlack, 0) : 0);
  LineAttacks attacks{
      .blockers = both_ways(from, step, 0) & ~ends,
      .gather = step.files ? whole_file(1) : kC2ToH7 >> file_of(from),
      .table = {},
  };
  for_each_subset(attacks.blockers, [&](Bitboard occupied) {
    attacks.table[attacks.index(occupied)] = both_ways(from, step, occupied);
  });
  return attacks;
}

void fill_lines(AttackTables& tables, Square from, Step step) {
  for (Square to : Squares{ray(from, step, 0)}) {
    tables.between[from][to] = ray(from, step, bit(to)) ^ bit(to);
    tables.line[from][to] = both_ways(from, step, 0) | bit(from);
  }
}

#ifdef __BMI2__
/// AMD processors before Zen 3 run PEXT in microcode, many times slower than a multiplication.
bool has_fast_pext() {
  __builtin_cpu_init();
  return !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
}

void fill_pext(AttackTables& tables) {
  constexpr int kSubsets = 5'248 + 102'400;  // of bishops' and rooks' blockers, over all squares
  static Bitboard storage[kSubsets];
  Bitboard* next = storage;
  for (Slider slider : {kDiagonal, kStraight}) {
    for (Square from : Squares{kEverywhere}) {
      const LineAttacks& one = tables.lines[slider][0][from];
      const LineAttacks& other = tables.lines[slider][1][from];
      tables.pext[slider][from] = {one.blockers | other.blockers, next};
      for_each_subset(one.blockers | other.blockers,
                      [&](Bitboard occupied) { *next++ = one(occupied) | other(occupied); });
    }
  }
}
#endif

}  // namespace

AttackTables::AttackTables() : pawn{}, knight{}, king{}, open_board{}, between{}, line{} {
  for (Square from : Squares{kEverywhere}) {
    for (Color color : {kWhite, kBlack}) pawn[color][from] = pawn_attacks(color, bit(from));
    for (Step step : kKnightSteps) knight[from] |= both_ways(from, step, kEverywhere);
    for (Slider slider : {kDiagonal, kStraight}) {
      for (int which : {0, 1}) {
        const Step step = kLines[slider][which];
        king[from] |= both_ways(from, step, kEverywhere);
        open_board[slider][from] |= both_ways(from, step, 0);
        lines[slider][which][from] = line_attacks(from, step);
        fill_lines(*this, from, step);
        fill_lines(*this, from, -step);
      }
    }
  }
#ifdef __BMI2__
  pext_is_fast = has_fast_pext();
  if (pext_is_fast) fill_pext(*this);
#endif
}

const AttackTables kAttacks;

}  // namespace bestmove::chess
