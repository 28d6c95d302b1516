// Connect Four's notation, which completes the game.
#pragma once

#include <string>
#include <vector>

#include "common/error.hpp"
#include "common/text.hpp"
#include "game/openings.hpp"
#include "games/connect4/strategy.hpp"
#include "games/grid.hpp"

namespace bestmove::connect4 {

template <class Board>
class ConnectFour : public Strategy<Board>, public Marks {
  using Base = Strategy<Board>;

 public:
  using Base::Base;
  using Base::shape;
  using typename Base::Bits;
  using typename Base::Move;
  using typename Base::State;

  static State start() { return {}; }
  std::vector<Move> opening(Random& random) const { return random_line(*this, random, 2, 12); }

  State read_position(std::string_view text) {
    if (text.find_first_not_of("0123456789 ,") == text.npos) {
      throw invalid_position(quote(text) + " is not a grid. Give a list of columns as \"moves\".");
    }
    const Grid grid = read_grid(text, shape.width, shape.height);
    const std::string& cells = grid.cells;
    note_starter(grid);
    State state{};
    const auto stones_of = [&](char side) {
      Bits stones = 0;
      for (int i = 0; i < std::ssize(cells); ++i) stones |= cells[i] == side ? cell_at(i) : 0;
      return stones;
    };
    state.taken = stones_of('X') | stones_of('O');
    check_gravity(state.taken);
    state.stones = grid.stones();
    state.mine = stones_of(mark(this->to_move(state)));
    state.my_threats = this->threats(state.mine, state.taken);
    state.their_threats = this->threats(state.theirs(), state.taken);
    state.lost = this->has_four(state.theirs());
    check_winner(state);
    return state;
  }

  std::string write_position(const State& state) const { return write_grid(grid_of(state)); }

  /// A move touches the lowest empty cell of its column, where the stone lands.
  Diagram diagram(const State& state) const {
    Diagram rack = grid_diagram(grid_of(state).cells, shape.width);
    rack.look = "rack";
    for (int i = 0; const Diagram::Cell& cell : rack.cells) {
      const Move move = cell_at(i++);
      if (cell.side.empty()) rack.moves[write_move(state, move)] = {cell.name};
    }
    return rack;
  }

  Details details(const State& state) const {
    return this->outcome(state) ? details_of_end(grid_of(state), 4) : Details{};
  }

  std::string write_move(const State&, Move move) const {
    return {static_cast<char>('1' + shape.column_of(move))};
  }

  [[noreturn]] Move read_move(const State&, std::string_view text) const {
    const int column = read_int(text).value_or(0);
    if (text.size() == 1 && column >= 1 && column <= shape.width) {
      throw illegal_move("column " + std::to_string(column) + " is full");
    }
    throw illegal_move("columns run from 1 to " + std::to_string(shape.width));
  }

  /// A digit is a move, with or without separators.
  static std::vector<std::string> split_moves(std::string_view text) {
    std::vector<std::string> moves;
    for (const std::string& word : split(text, " \t\r\n,;")) {
      const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
      for (std::size_t i = 0; i < digits; ++i) moves.emplace_back(1, word[i]);
      if (digits < word.size()) moves.push_back(word.substr(digits));
    }
    return moves;
  }

 private:
  Grid grid_of(const State& state) const {
    const char mover = mark(this->to_move(state));
    std::string cells(shape.width * shape.height, '.');
    for (int i = 0; i < std::ssize(cells); ++i) {
      if (state.taken & cell_at(i)) cells[i] = state.mine & cell_at(i) ? mover : other_mark(mover);
    }
    return {shape.width, shape.height, std::move(cells), mover};
  }

  Bits cell_at(int reading_index) const {
    return shape.cell(reading_index % shape.width, shape.height - 1 - reading_index / shape.width);
  }

  void check_gravity(Bits taken) const {
    if (const Bits floating = taken & ~(taken << 1 | shape.bottom)) {
      throw invalid_position("Column " + std::to_string(shape.column_of(lowest(floating)) + 1) +
                             " has a floating stone, with an empty cell below it. Rows run from "
                             "the top of the board down.");
    }
  }

  void check_winner(const State& state) const {
    const std::string mover(1, mark(this->to_move(state)));
    const std::string other(1, mark(1 - this->to_move(state)));
    if (this->has_four(state.mine)) {
      throw invalid_position(state.lost ? "There are two winners: both X and O have four in a row."
                                        : mover + " has four in a row, but by the counts " + other +
                                              " moved after that.");
    }
    if (!state.lost) return;
    for (Bits tops = state.theirs() & ~(state.taken >> 1); tops; tops &= tops - 1) {
      if (!this->has_four(state.theirs() ^ lowest(tops))) return;
    }
    throw invalid_position(other + " had four in a row before the last stone was played.");
  }
};

}  // namespace bestmove::connect4
