// The evaluation's weights, as {middlegame, endgame} centipawns.
// Written by `python -m tuning.chess`, from the terms in tuning/chess_terms.py.
#pragma once

#include "games/chess/tapered.hpp"

namespace bestmove::chess {

struct Weights {
  /// By Piece.
  Tapered material[5] = {{80, 110}, {330, 340}, {345, 355}, {460, 600}, {980, 1100}};
  /// For each own pawn over five, by Piece.
  Tapered with_pawns[5] = {{0, 0}, {2, 6}, {0, 3}, {-2, 3}, {0, 3}};
  /// Two bishops.
  Tapered bishop_pair = {25, 55};
  /// Two rooks.
  Tapered rook_pair = {-10, -10};
  /// Being the side to move.
  Tapered tempo = {18, 12};
  /// By Piece, rank and files from the edge.
  Tapered placement[6][8][4] = {{{{6, -6}, {2, -6}, {-2, -6}, {-6, -6}},
                                 {{0, -3}, {0, -3}, {0, -3}, {0, -3}},
                                 {{-6, 0}, {-2, 0}, {2, 0}, {6, 0}},
                                 {{-12, 3}, {-4, 3}, {4, 3}, {12, 3}},
                                 {{-12, 6}, {-4, 6}, {4, 6}, {12, 6}},
                                 {{-12, 9}, {-4, 9}, {4, 9}, {12, 9}},
                                 {{-12, 12}, {-4, 12}, {4, 12}, {12, 12}},
                                 {{-12, 15}, {-4, 15}, {4, 15}, {12, 15}}},
                                {{{-30, -21}, {-22, -14}, {-14, -7}, {-6, 0}},
                                 {{-20, -14}, {-12, -7}, {-4, 0}, {4, 7}},
                                 {{-10, -7}, {-2, 0}, {6, 7}, {14, 14}},
                                 {{0, 0}, {8, 7}, {16, 14}, {24, 21}},
                                 {{2, 0}, {10, 7}, {18, 14}, {26, 21}},
                                 {{-4, -7}, {4, 0}, {12, 7}, {20, 14}},
                                 {{-10, -14}, {-2, -7}, {6, 0}, {14, 7}},
                                 {{-16, -21}, {-8, -14}, {0, -7}, {8, 0}}},
                                {{{-19, -9}, {-16, -6}, {-13, -3}, {-10, 0}},
                                 {{-6, -6}, {-3, -3}, {0, 0}, {3, 3}},
                                 {{-3, -3}, {0, 0}, {3, 3}, {6, 6}},
                                 {{0, 0}, {3, 3}, {6, 6}, {9, 9}},
                                 {{0, 0}, {3, 3}, {6, 6}, {9, 9}},
                                 {{-3, -3}, {0, 0}, {3, 3}, {6, 6}},
                                 {{-6, -6}, {-3, -3}, {0, 0}, {3, 3}},
                                 {{-9, -9}, {-6, -6}, {-3, -3}, {0, 0}}},
                                {{{-6, -6}, {-2, -6}, {2, -6}, {6, -6}},
                                 {{-6, -4}, {-2, -4}, {2, -4}, {6, -4}},
                                 {{-6, -2}, {-2, -2}, {2, -2}, {6, -2}},
                                 {{-6, 0}, {-2, 0}, {2, 0}, {6, 0}},
                                 {{-6, 2}, {-2, 2}, {2, 2}, {6, 2}},
                                 {{-6, 4}, {-2, 4}, {2, 4}, {6, 4}},
                                 {{9, 6}, {13, 6}, {17, 6}, {21, 6}},
                                 {{-6, 8}, {-2, 8}, {2, 8}, {6, 8}}},
                                {{{-3, -15}, {-2, -10}, {-1, -5}, {0, 0}},
                                 {{-2, -10}, {-1, -5}, {0, 0}, {1, 5}},
                                 {{-1, -5}, {0, 0}, {1, 5}, {2, 10}},
                                 {{0, 0}, {1, 5}, {2, 10}, {3, 15}},
                                 {{0, 0}, {1, 5}, {2, 10}, {3, 15}},
                                 {{-1, -5}, {0, 0}, {1, 5}, {2, 10}},
                                 {{-2, -10}, {-1, -5}, {0, 0}, {1, 5}},
                                 {{-3, -15}, {-2, -10}, {-1, -5}, {0, 0}}},
                                {{{15, -39}, {30, -29}, {0, -19}, {-15, -9}},
                                 {{0, -26}, {15, -16}, {-15, -6}, {-30, 4}},
                                 {{-15, -13}, {0, -3}, {-30, 7}, {-45, 17}},
                                 {{-30, 0}, {-15, 10}, {-45, 20}, {-60, 30}},
                                 {{-45, 3}, {-30, 13}, {-60, 23}, {-75, 33}},
                                 {{-45, -4}, {-30, 6}, {-60, 16}, {-75, 26}},
                                 {{-45, -11}, {-30, -1}, {-60, 9}, {-75, 19}},
                                 {{-45, -18}, {-30, -8}, {-60, 2}, {-75, 12}}}};
  /// A pawn beside another, by rank.
  Tapered pawn_abreast[8] = {{0, 0}, {1, 1}, {3, 4}, {9, 12}, {18, 25}, {32, 44}, {50, 70}, {0, 0}};
  /// For each pawn that guards another, by rank.
  Tapered pawn_guarded[8] = {{0, 0}, {1, 1}, {3, 3}, {9, 8}, {18, 16}, {32, 29}, {50, 45}, {0, 0}};
  /// By whether an enemy pawn is ahead, and files from the edge.
  Tapered pawn_isolated[2][4] = {{{-14, -14}, {-14, -14}, {-14, -14}, {-14, -14}},
                                 {{-6, -8}, {-6, -8}, {-6, -8}, {-6, -8}}};
  /// By whether an enemy pawn is ahead.
  Tapered pawn_backward[2] = {{-14, -12}, {-4, -6}};
  /// By whether it has a neighbour.
  Tapered pawn_doubled[2] = {{-10, -28}, {-8, -16}};
  /// A pawn that can force its way through, by rank.
  Tapered pawn_candidate[8] = {{0, 0},  {0, 1},   {2, 4},   {4, 11},
                               {9, 22}, {16, 38}, {25, 60}, {0, 0}};
  /// A passed pawn, by rank.
  Tapered passed[8] = {{0, 0}, {1, 1}, {5, 8}, {14, 23}, {29, 47}, {51, 82}, {80, 130}, {0, 0}};
  /// By files from the edge.
  Tapered passed_file[4] = {{0, 8}, {0, 4}, {-4, -2}, {-6, -8}};
  /// For each step of its king from the next square, by rank.
  Tapered passed_own_king[8] = {{0, 0},  {0, 0},   {0, -1},  {0, -4},
                                {0, -7}, {0, -13}, {0, -20}, {0, 0}};
  /// The same for the enemy king, by rank.
  Tapered passed_enemy_king[8] = {{0, 0},  {0, 1},  {0, 3},  {0, 8},
                                  {0, 16}, {0, 29}, {0, 45}, {0, 0}};
  /// The next square is occupied, by rank.
  Tapered passed_blocked[8] = {{0, 0},    {0, 0},     {-1, -2},   {-3, -5},
                               {-5, -11}, {-10, -19}, {-15, -30}, {0, 0}};
  /// The enemy neither holds nor attacks the next square, by rank.
  Tapered passed_free_step[8] = {{0, 0},  {0, 1},   {1, 3},   {3, 9},
                                 {5, 18}, {10, 32}, {15, 50}, {0, 0}};
  /// The same for every square ahead, by rank.
  Tapered passed_free_path[8] = {{0, 0},  {0, 1},   {1, 6},   {4, 16},
                                 {7, 33}, {13, 57}, {20, 90}, {0, 0}};
  /// The next square is defended, by rank.
  Tapered passed_escorted[8] = {{0, 0},  {0, 1},   {2, 3},   {4, 8},
                                {9, 16}, {16, 29}, {25, 45}, {0, 0}};
  /// Its own rook is behind it.
  Tapered passed_rook_behind = {8, 20};
  /// Only a king could catch it, and is too far.
  Tapered passed_unstoppable = {0, 350};
  /// A knight, by its safe squares.
  Tapered knight_mobility[9] = {{-34, -42}, {-22, -27}, {-13, -16}, {-6, -8}, {0, 0},
                                {5, 7},     {10, 13},   {15, 19},   {19, 24}};
  /// A bishop, by its safe squares.
  Tapered bishop_mobility[14] = {{-41, -59}, {-29, -42}, {-21, -31}, {-15, -22}, {-9, -14},
                                 {-4, -7},   {0, 0},     {4, 6},     {8, 12},    {12, 17},
                                 {15, 22},   {19, 27},   {22, 32},   {25, 36}};
  /// A rook, by its safe squares.
  Tapered rook_mobility[15] = {{-26, -63}, {-19, -45}, {-14, -33}, {-10, -23}, {-6, -15},
                               {-3, -7},   {0, 0},     {3, 6},     {5, 12},    {7, 18},
                               {10, 23},   {12, 29},   {14, 34},   {16, 38},   {18, 43}};
  /// A queen, by its safe squares.
  Tapered queen_mobility[28] = {
      {-32, -81}, {-26, -65}, {-22, -54}, {-18, -46}, {-15, -38}, {-13, -31}, {-10, -25},
      {-8, -20},  {-6, -14},  {-4, -9},   {-2, -5},   {0, 0},     {2, 4},     {3, 8},
      {5, 13},    {7, 16},    {8, 20},    {10, 24},   {11, 27},   {12, 31},   {14, 34},
      {15, 37},   {16, 41},   {17, 44},   {19, 47},   {20, 50},   {21, 53},   {22, 56}};
  /// For each step, by Piece.
  Tapered from_own_king[5] = {{0, 0}, {-4, -1}, {-3, -1}, {0, 0}, {0, 0}};
  /// For each step, by Piece.
  Tapered from_enemy_king[5] = {{0, 0}, {-2, 0}, {0, 0}, {-2, 0}, {-2, -4}};
  /// A minor piece that no pawn can attack, by whether it is a bishop and is guarded.
  Tapered outpost[2][2] = {{{8, 2}, {28, 18}}, {{8, 2}, {22, 8}}};
  /// A minor piece right behind a pawn.
  Tapered minor_behind_pawn = {6, 6};
  /// For each own pawn on a bishop's colour.
  Tapered bishop_own_pawn = {-2, -4};
  /// More, if that pawn is blocked.
  Tapered bishop_blocked_pawn = {-3, -6};
  /// A bishop that sees two central squares.
  Tapered bishop_long_diagonal = {14, 4};
  /// By whether its file has an own pawn, and an enemy one.
  Tapered rook_file[2][2] = {{{28, 6}, {10, 6}}, {{-4, -2}, {-4, -2}}};
  /// For each right to castle.
  Tapered castling_right = {14, 0};
  /// Safe squares behind central pawns, times a quarter of the pieces.
  Tapered space = {2, 0};
  /// A pawn's target, by Piece.
  Tapered threat_by_pawn[6] = {{4, 12}, {50, 35}, {50, 35}, {50, 35}, {50, 35}, {4, 12}};
  /// A knight's target, by Piece.
  Tapered threat_by_knight[6] = {{4, 12}, {20, 25}, {20, 25}, {50, 35}, {50, 35}, {4, 12}};
  /// A bishop's target, by Piece.
  Tapered threat_by_bishop[6] = {{4, 12}, {20, 25}, {20, 25}, {50, 35}, {50, 35}, {4, 12}};
  /// A rook's target, by Piece.
  Tapered threat_by_rook[6] = {{4, 12}, {20, 25}, {20, 25}, {20, 25}, {50, 35}, {4, 12}};
  /// A weak piece or pawn next to our king.
  Tapered threat_by_king = {10, 35};
  /// A piece that a safe pawn move would attack.
  Tapered threat_by_push = {16, 14};
  /// An undefended target: a pawn, a piece.
  Tapered hanging[2] = {{8, 22}, {22, 18}};
  /// A safe move at the queen: a knight's, a slider's.
  Tapered queen_harried[2] = {{9, 4}, {14, 6}};
  /// A square that both attack and the enemy does not hold.
  Tapered contested = {3, 1};
  /// A piece pinned to its king.
  Tapered pinned = {-10, -20};
  /// A piece that can uncover a check.
  Tapered discovery = {40, 30};
  /// For each step to the nearest pawn.
  Tapered king_from_pawns = {0, -8};
  /// By files from the edge, and our pawn's rank.
  Tapered shelter[4][8] = {
      {{-20, 0}, {18, 0}, {10, 0}, {-4, 0}, {-8, 0}, {-8, 0}, {-8, 0}, {0, 0}},
      {{-20, 0}, {18, 0}, {10, 0}, {-4, 0}, {-8, 0}, {-8, 0}, {-8, 0}, {0, 0}},
      {{-20, 0}, {18, 0}, {10, 0}, {-4, 0}, {-8, 0}, {-8, 0}, {-8, 0}, {0, 0}},
      {{-20, 0}, {18, 0}, {10, 0}, {-4, 0}, {-8, 0}, {-8, 0}, {-8, 0}, {0, 0}}};
  /// The same for an unblocked enemy pawn.
  Tapered storm[4][8] = {{{-4, 0}, {0, 0}, {-30, 0}, {-12, 0}, {-3, 0}, {3, 0}, {3, 0}, {0, 0}},
                         {{-4, 0}, {0, 0}, {-30, 0}, {-12, 0}, {-3, 0}, {3, 0}, {3, 0}, {0, 0}},
                         {{-4, 0}, {0, 0}, {-30, 0}, {-12, 0}, {-3, 0}, {3, 0}, {3, 0}, {0, 0}},
                         {{-4, 0}, {0, 0}, {-30, 0}, {-12, 0}, {-3, 0}, {3, 0}, {3, 0}, {0, 0}}};
  /// By its rank.
  Tapered storm_blocked[8] = {{0, 0}, {0, 0}, {-20, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}};
  /// By whether we have a queen.
  Tapered pressure_base[2] = {{-130, -20}, {-20, 10}};
  /// One that attacks the king's zone, by Piece.
  Tapered pressure_attacker[5] = {{0, 0}, {22, 5}, {22, 5}, {22, 5}, {22, 5}};
  /// For each square that it attacks there, by Piece.
  Tapered pressure_square[5] = {{0, 0}, {10, 2}, {10, 2}, {10, 2}, {10, 2}};
  /// A safe check, by Piece.
  Tapered pressure_safe_check[5] = {{0, 0}, {95, 10}, {50, 20}, {85, 15}, {55, 30}};
  /// An unsafe one, by Piece.
  Tapered pressure_unsafe_check[5] = {{0, 0}, {15, 5}, {15, 5}, {15, 5}, {5, 5}};
  /// In the zone, and defended by king or queen at most.
  Tapered pressure_weak_square = {24, 5};
  /// For each attack in or next to the zone.
  Tapered pressure_nearby = {4, 1};
  /// A square of the zone that a minor piece defends.
  Tapered pressure_defended = {-8, -2};
  /// By the rank of each pawn before the king.
  Tapered pressure_shelter[8] = {{20, 0}, {-18, 0}, {-10, 0}, {4, 0},
                                 {8, 0},  {8, 0},   {8, 0},   {0, 0}};
};

inline constexpr Weights kWeights;

}  // namespace bestmove::chess
