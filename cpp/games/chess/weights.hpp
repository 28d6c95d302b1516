// The evaluation's weights, as {middlegame, endgame} centipawns.
// Written by `python -m tuning.chess`, from the terms in tuning/chess_terms.py.
#pragma once

#include "games/chess/tapered.hpp"

namespace bestmove::chess {

struct Weights {
  /// By Piece.
  Tapered material[5] = {{51, 118}, {297, 405}, {331, 411}, {389, 668}, {875, 1239}};
  /// For each own pawn over five, by Piece.
  Tapered with_pawns[5] = {{0, 0}, {6, 4}, {5, 2}, {6, -2}, {-2, 1}};
  /// Two bishops.
  Tapered bishop_pair = {19, 58};
  /// Two rooks.
  Tapered rook_pair = {-6, -20};
  /// Being the side to move.
  Tapered tempo = {19, 14};
  /// By Piece, rank and files from the edge.
  Tapered placement[6][8][4] = {{{{5, -19}, {0, -15}, {-8, -9}, {-16, -5}},
                                 {{-2, -18}, {7, -16}, {-5, -6}, {-9, -3}},
                                 {{2, -13}, {15, -9}, {6, -4}, {4, 1}},
                                 {{-7, -5}, {-1, -1}, {14, -1}, {16, -7}},
                                 {{-2, 1}, {4, 4}, {4, -4}, {7, 4}},
                                 {{-2, 9}, {-3, 3}, {-2, 7}, {11, 20}},
                                 {{-4, 16}, {-6, 11}, {0, 13}, {11, 25}},
                                 {{-8, 18}, {-4, 17}, {2, 21}, {10, 26}}},
                                {{{-25, -27}, {-15, -26}, {-6, -9}, {0, 3}},
                                 {{-14, -17}, {1, -13}, {4, -1}, {4, 6}},
                                 {{-7, -9}, {9, -2}, {8, 1}, {10, 9}},
                                 {{-2, 3}, {8, 6}, {15, 12}, {14, 16}},
                                 {{-2, 7}, {5, 10}, {20, 12}, {19, 14}},
                                 {{-6, 0}, {5, 3}, {11, 0}, {23, 9}},
                                 {{-13, -6}, {2, 1}, {14, 4}, {21, 5}},
                                 {{-16, -11}, {-6, -6}, {7, -1}, {14, 1}}},
                                {{{-8, -9}, {-7, -4}, {-15, -7}, {-19, -6}},
                                 {{8, -8}, {6, -1}, {7, -2}, {3, 3}},
                                 {{11, 0}, {20, 5}, {13, 3}, {6, 5}},
                                 {{10, 0}, {15, 8}, {14, 12}, {14, 12}},
                                 {{6, 6}, {15, 9}, {13, 12}, {14, 12}},
                                 {{0, -2}, {4, 6}, {6, 8}, {5, 8}},
                                 {{-8, -2}, {-3, 2}, {3, 10}, {1, 7}},
                                 {{-14, -4}, {-10, -1}, {-7, 3}, {-3, 5}}},
                                {{{-14, -7}, {0, -4}, {5, 5}, {16, -8}},
                                 {{-15, -14}, {-8, -1}, {6, 4}, {19, 1}},
                                 {{-12, -3}, {-19, 8}, {-7, 12}, {7, 5}},
                                 {{-16, 6}, {-15, 17}, {-10, 19}, {3, 12}},
                                 {{-8, 9}, {-12, 17}, {-5, 25}, {1, 16}},
                                 {{-7, 6}, {-6, 14}, {-5, 19}, {0, 11}},
                                 {{7, 0}, {8, 11}, {10, 18}, {13, 16}},
                                 {{-8, 4}, {-3, 19}, {-3, 18}, {0, 16}}},
                                {{{-6, -24}, {-1, -21}, {6, -16}, {6, -14}},
                                 {{0, -15}, {1, -13}, {12, -5}, {3, -2}},
                                 {{-3, -6}, {1, -1}, {-2, 7}, {0, 14}},
                                 {{-4, 5}, {-5, 12}, {-11, 19}, {-12, 28}},
                                 {{-4, 8}, {-4, 17}, {-1, 30}, {-8, 34}},
                                 {{-4, 1}, {-3, 13}, {1, 26}, {1, 34}},
                                 {{-5, -5}, {3, 6}, {7, 18}, {8, 28}},
                                 {{-2, -15}, {4, -3}, {7, 6}, {8, 15}}},
                                {{{17, -50}, {23, -34}, {1, -13}, {-21, -6}},
                                 {{7, -30}, {13, -20}, {-16, -6}, {-28, 5}},
                                 {{-10, -19}, {2, -12}, {-29, -1}, {-45, 7}},
                                 {{-24, -2}, {-12, 2}, {-46, 9}, {-63, 15}},
                                 {{-39, 11}, {-27, 15}, {-60, 19}, {-80, 18}},
                                 {{-39, 12}, {-28, 17}, {-62, 20}, {-81, 17}},
                                 {{-41, 6}, {-29, 16}, {-62, 21}, {-79, 22}},
                                 {{-43, -4}, {-29, 7}, {-62, 15}, {-78, 20}}}};
  /// A pawn beside another, by rank.
  Tapered pawn_abreast[8] = {{4, 8},   {5, 10},  {4, 3},   {7, 10},
                             {10, 21}, {26, 43}, {46, 70}, {-2, 1}};
  /// For each pawn that guards another, by rank.
  Tapered pawn_guarded[8] = {{0, 14},  {1, 17},  {4, 22},  {7, 16},
                             {18, 11}, {30, 33}, {49, 48}, {0, 4}};
  /// By whether an enemy pawn is ahead, and files from the edge.
  Tapered pawn_isolated[2][4] = {{{-16, -16}, {-14, -12}, {-11, -15}, {-8, -17}},
                                 {{-5, -10}, {-11, -10}, {-11, -5}, {-14, -5}}};
  /// By whether an enemy pawn is ahead.
  Tapered pawn_backward[2] = {{-6, -22}, {0, -7}};
  /// By whether it has a neighbour.
  Tapered pawn_doubled[2] = {{-13, -15}, {-4, -14}};
  /// A pawn that can force its way through, by rank.
  Tapered pawn_candidate[8] = {{0, 2},   {2, 3},   {4, 5},   {12, 8},
                               {12, 24}, {19, 37}, {26, 60}, {0, 0}};
  /// A passed pawn, by rank.
  Tapered passed[8] = {{-6, -1}, {-8, 1},   {3, 14},   {5, 41},
                       {20, 78}, {39, 139}, {84, 197}, {4, 51}};
  /// By files from the edge.
  Tapered passed_file[4] = {{1, 11}, {-7, 8}, {0, -4}, {-5, -6}};
  /// For each step of its king from the next square, by rank.
  Tapered passed_own_king[8] = {{-9, -1},  {-11, -3}, {-7, -4},  {-1, -10},
                                {-1, -15}, {-2, -18}, {-2, -23}, {-2, -1}};
  /// The same for the enemy king, by rank.
  Tapered passed_enemy_king[8] = {{0, 5},   {0, 6},   {-6, 4},  {1, 8},
                                  {-5, 20}, {-3, 43}, {-7, 62}, {-5, 14}};
  /// The next square is occupied, by rank.
  Tapered passed_blocked[8] = {{3, 1},   {5, 0},     {0, -4},    {3, -7},
                               {-5, -5}, {-16, -10}, {-26, -31}, {-9, -2}};
  /// The enemy neither holds nor attacks the next square, by rank.
  Tapered passed_free_step[8] = {{10, -10}, {12, -12}, {12, -6}, {2, 2},
                                 {3, 21},   {9, 35},   {15, 54}, {1, 3}};
  /// The same for every square ahead, by rank.
  Tapered passed_free_path[8] = {{-12, 9},  {-21, 13}, {-19, 11}, {-28, 24},
                                 {-24, 41}, {-6, 76},  {10, 107}, {-3, 13}};
  /// The next square is defended, by rank.
  Tapered passed_escorted[8] = {{2, 9},   {1, 12},  {-2, 10}, {-4, 11},
                                {-1, 16}, {14, 33}, {29, 61}, {5, 14}};
  /// Its own rook is behind it.
  Tapered passed_rook_behind = {13, 32};
  /// Only a king could catch it, and is too far.
  Tapered passed_unstoppable = {-4, 309};
  /// A knight, by its safe squares.
  Tapered knight_mobility[9] = {{-24, -35}, {-21, -29}, {-12, -22}, {-10, -13}, {-2, 3},
                                {0, 11},    {3, 18},    {10, 21},   {12, 20}};
  /// A bishop, by its safe squares.
  Tapered bishop_mobility[14] = {{-33, -48}, {-29, -31}, {-18, -22}, {-14, -13}, {-12, -5},
                                 {-8, -3},   {-2, 2},    {-1, 6},    {-1, 5},    {5, 8},
                                 {12, 16},   {16, 18},   {24, 25},   {26, 29}};
  /// A rook, by its safe squares.
  Tapered rook_mobility[15] = {{-33, -65}, {-8, -47}, {-3, -29}, {-4, -21}, {0, -9},
                               {-1, 5},    {-2, 16},  {-2, 11},  {5, 15},   {5, 19},
                               {5, 22},    {1, 31},   {7, 31},   {12, 31},  {22, 38}};
  /// A queen, by its safe squares.
  Tapered queen_mobility[28] = {
      {-22, -77}, {-15, -61}, {-14, -50}, {-15, -42}, {-12, -33}, {-13, -26}, {-12, -23},
      {-10, -20}, {-9, -14},  {-10, -6},  {-6, 3},    {-1, 15},   {0, 13},    {-1, 13},
      {-3, 17},   {2, 18},    {3, 22},    {1, 24},    {4, 27},    {5, 26},    {8, 25},
      {12, 28},   {14, 32},   {17, 37},   {19, 43},   {20, 48},   {21, 52},   {22, 55}};
  /// For each step, by Piece.
  Tapered from_own_king[5] = {{0, 0}, {-3, -2}, {-3, 1}, {2, 3}, {-3, 3}};
  /// For each step, by Piece.
  Tapered from_enemy_king[5] = {{0, 0}, {-3, 1}, {1, 2}, {-2, 4}, {-5, -11}};
  /// A minor piece that no pawn can attack, by whether it is a bishop and is guarded.
  Tapered outpost[2][2] = {{{8, 3}, {25, 3}}, {{-4, -2}, {17, 9}}};
  /// A minor piece right behind a pawn.
  Tapered minor_behind_pawn = {2, 7};
  /// For each own pawn on a bishop's colour.
  Tapered bishop_own_pawn = {-4, -3};
  /// More, if that pawn is blocked.
  Tapered bishop_blocked_pawn = {-4, -4};
  /// A bishop that sees two central squares.
  Tapered bishop_long_diagonal = {17, -2};
  /// By whether its file has an own pawn, and an enemy one.
  Tapered rook_file[2][2] = {{{23, 8}, {15, 1}}, {{-5, -2}, {-6, 3}}};
  /// For each right to castle.
  Tapered castling_right = {15, 10};
  /// Safe squares behind central pawns, times a quarter of the pieces.
  Tapered space = {1, 1};
  /// A pawn's target, by Piece.
  Tapered threat_by_pawn[6] = {{4, 12}, {44, 45}, {59, 58}, {49, 47}, {50, 34}, {4, 12}};
  /// A knight's target, by Piece.
  Tapered threat_by_knight[6] = {{3, 13}, {2, 28}, {26, 33}, {48, 15}, {45, 31}, {4, 12}};
  /// A bishop's target, by Piece.
  Tapered threat_by_bishop[6] = {{11, 13}, {18, 43}, {20, 25}, {43, 34}, {38, 34}, {3, 12}};
  /// A rook's target, by Piece.
  Tapered threat_by_rook[6] = {{3, 23}, {19, 23}, {22, 30}, {12, 11}, {34, 25}, {4, 12}};
  /// A weak piece or pawn next to our king.
  Tapered threat_by_king = {15, 26};
  /// A piece that a safe pawn move would attack.
  Tapered threat_by_push = {13, 8};
  /// An undefended target: a pawn, a piece.
  Tapered hanging[2] = {{17, 25}, {19, 13}};
  /// A safe move at the queen: a knight's, a slider's.
  Tapered queen_harried[2] = {{7, 14}, {11, 8}};
  /// A square that both attack and the enemy does not hold.
  Tapered contested = {4, -1};
  /// A piece pinned to its king.
  Tapered pinned = {2, -11};
  /// A piece that can uncover a check.
  Tapered discovery = {79, 47};
  /// For each step to the nearest pawn.
  Tapered king_from_pawns = {-4, -10};
  /// By files from the edge, and our pawn's rank.
  Tapered shelter[4][8] = {
      {{-22, 1}, {15, -15}, {7, -15}, {-7, -12}, {-10, -7}, {-8, 7}, {-5, 14}, {4, 14}},
      {{-19, -1}, {12, -11}, {8, -18}, {-13, -12}, {-12, -2}, {-3, 10}, {-2, 17}, {6, 16}},
      {{-24, -5}, {6, -11}, {-2, -14}, {-9, -13}, {-5, -3}, {-1, 9}, {0, 14}, {6, 14}},
      {{-22, -5}, {1, -14}, {-2, -19}, {-7, -10}, {-4, -1}, {-4, 5}, {-1, 11}, {5, 10}}};
  /// The same for an unblocked enemy pawn.
  Tapered storm[4][8] = {{{-5, 2}, {1, 5}, {-26, 10}, {-10, 9}, {2, 5}, {-4, 0}, {-5, 7}, {-8, 6}},
                         {{-5, 5}, {4, 9}, {-21, 12}, {1, 13}, {7, 5}, {4, 13}, {-1, 8}, {-6, 9}},
                         {{2, 11}, {6, 12}, {-22, 10}, {-4, 8}, {2, 7}, {9, 6}, {1, 10}, {-4, 9}},
                         {{-2, 9}, {2, 5}, {-27, 2}, {-6, -2}, {2, 1}, {4, 2}, {0, 8}, {-3, 7}}};
  /// By its rank.
  Tapered storm_blocked[8] = {{0, 0},   {0, 0},    {-12, 6}, {-5, -2},
                              {10, -3}, {-2, -11}, {-3, -4}, {0, 0}};
  /// By whether we have a queen.
  Tapered pressure_base[2] = {{-95, -5}, {-12, 81}};
  /// One that attacks the king's zone, by Piece.
  Tapered pressure_attacker[5] = {{0, 0}, {22, 12}, {3, 0}, {29, -5}, {15, 0}};
  /// For each square that it attacks there, by Piece.
  Tapered pressure_square[5] = {{0, 0}, {4, 2}, {10, 2}, {4, -4}, {1, -1}};
  /// A safe check, by Piece.
  Tapered pressure_safe_check[5] = {{0, 0}, {98, 5}, {45, 62}, {89, 18}, {39, 51}};
  /// An unsafe one, by Piece.
  Tapered pressure_unsafe_check[5] = {{0, 0}, {18, 0}, {14, 2}, {17, 8}, {8, 6}};
  /// In the zone, and defended by king or queen at most.
  Tapered pressure_weak_square = {11, 5};
  /// For each attack in or next to the zone.
  Tapered pressure_nearby = {9, 2};
  /// A square of the zone that a minor piece defends.
  Tapered pressure_defended = {-13, 1};
  /// By the rank of each pawn before the king.
  Tapered pressure_shelter[8] = {{17, -3}, {-4, -6}, {-10, 15}, {14, 11},
                                 {7, 9},   {8, 0},   {1, -5},   {0, 0}};
};

inline constexpr Weights kWeights;

}  // namespace bestmove::chess
