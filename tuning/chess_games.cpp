// The native half of `python -m tuning.chess`.
//
//   chess_games play FIRST COUNT DEPTH   plays the games with these seeds against itself. Each is a
//                                        line of "FEN,score,quiet" joined by ";", scores for White.
//   chess_games terms                    reads FENs, and writes a binary Row for each.
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

#include "games/chess/chess.hpp"
#include "games/chess/piece_terms.hpp"
#include "position/move_reader.hpp"
#include "search/search.hpp"

namespace bestmove::chess {
namespace {

constexpr Chess kGame;
constexpr int kRandomPlies = 8;
constexpr Score kLopsidedOpening = 400;
constexpr Score kResignAt = 1000;

class SelfPlay {
 public:
  SelfPlay(std::uint64_t seed, int depth) : seed_(seed), depth_(depth) {}

  /// Empty if the random opening has already decided the game.
  std::string play() && {
    for (std::uint64_t ply = 0; ply < kRandomPlies + seed_ % 2; ++ply) {
      const auto moves = legal_moves_of(kGame, board_);
      if (moves.empty()) return "";
      advance(moves[random_at(mix(seed_), ply) % moves.size()]);
    }
    while (!final_score(kGame, board_, 0) && !is_drawn()) {
      const RootMove<Chess> best = think();
      if (notes_.empty() && std::abs(best.score) > kLopsidedOpening) return "";
      note(best.score, !board_.checkers && !is_noisy_move(board_, best.move));
      if (std::abs(best.score) >= kResignAt) return join(notes_, ";");
      advance(best.move);
    }
    note(final_score(kGame, board_, 0).value_or(kDraw), false);
    return join(notes_, ";");
  }

 private:
  /// Long shuffles teach nothing, so they are drawn early.
  bool is_drawn() const {
    return board_.reversible_plies >= 50 ||
           Path<Chess>(history_).enter(kGame, board_, 0, Repeats::kByRule);
  }

  RootMove<Chess> think() const {
    Request request;
    request.depth = depth_;
    request.table_bytes = 1 << 18;
    return search<Chess>({kGame, board_, history_, legal_moves_of(kGame, board_)}, request)
        .moves.front();
  }

  void advance(Move move) {
    board_ = board_.after(move);
    history_.push_back(board_.key());
  }

  void note(Score score, bool quiet) {
    const Score for_white = std::clamp<Score>(board_.mover == kWhite ? score : -score, -3000, 3000);
    notes_.push_back(write_fen(board_) + "," + std::to_string(for_white) + (quiet ? ",1" : ",0"));
  }

  const std::uint64_t seed_;
  const int depth_;
  Board board_ = Chess::start();
  std::vector<std::uint64_t> history_{board_.key()};
  std::vector<std::string> notes_;
};

constexpr std::size_t kWeightCount = sizeof(Weights) / sizeof(Tapered);

/// A sum that remembers how often it was given each weight.
struct Uses {
  std::array<std::int8_t, kWeightCount> times{};

  void add(const Tapered& weight, int count = 1) {
    const auto offset =
        reinterpret_cast<const char*>(&weight) - reinterpret_cast<const char*>(&kWeights);
    times[offset / sizeof(Tapered)] += static_cast<std::int8_t>(count);
  }
};

struct Row {
  Account<Uses> accounts[2];
  float shares[2][2];  // of the middlegame and the endgame, if White or Black leads
};

void write_row(const Board& board) {
  const PieceTerms<Uses> terms(board, PawnTerms<Uses>(board));
  Row row{{terms.accounts[kWhite], terms.accounts[kBlack]}, {}};
  for (Color leader : {kWhite, kBlack}) {
    const Blend shares = blend(board, leader);
    row.shares[leader][0] = static_cast<float>(shares.middle) / Blend::kWhole;
    row.shares[leader][1] = static_cast<float>(shares.end) / Blend::kWhole;
  }
  std::fwrite(&row, sizeof row, 1, stdout);
}

}  // namespace
}  // namespace bestmove::chess

int main(int argc, char** argv) {
  using namespace bestmove::chess;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 4 && words[0] == "play") {
    const std::uint64_t first = std::stoull(words[1]), count = std::stoull(words[2]);
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
      const std::string game = SelfPlay(seed, std::stoi(words[3])).play();
      if (!game.empty()) std::cout << game << std::endl;
    }
  } else if (words.size() == 1 && words[0] == "terms") {
    for (std::string fen; std::getline(std::cin, fen);) write_row(read_fen(fen));
  } else {
    std::cerr << "usage: chess_games play FIRST COUNT DEPTH | chess_games terms\n";
    return 2;
  }
}
