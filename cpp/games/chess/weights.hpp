// The evaluation's weights, as {middlegame, endgame} centipawns.
// Written by `python -m tuning.chess`, from the terms in tuning/chess_terms.py.
#pragma once

#include "games/chess/tapered.hpp"

namespace bestmove::chess {

struct Weights {
  /// By Piece.
  Tapered material[5] = {{26, 131}, {277, 440}, {316, 451}, {357, 740}, {788, 1297}};
  /// For each own pawn over five, by Piece.
  Tapered with_pawns[5] = {{0, 0}, {9, 5}, {8, 2}, {10, -3}, {4, 5}};
  /// Two bishops.
  Tapered bishop_pair = {14, 56};
  /// Two rooks.
  Tapered rook_pair = {6, -30};
  /// Being the side to move.
  Tapered tempo = {17, 16};
  /// By Piece, rank and files from the edge.
  Tapered placement[6][8][4] = {{{{1, -19}, {-2, -17}, {-8, -10}, {-14, -5}},
                                 {{-10, -15}, {3, -22}, {-11, -7}, {-9, -5}},
                                 {{-9, -18}, {1, -13}, {-4, -8}, {-5, -2}},
                                 {{-16, -8}, {-13, -2}, {6, -10}, {8, -18}},
                                 {{-8, 4}, {-4, -2}, {-3, -12}, {2, -8}},
                                 {{-5, 5}, {-9, 4}, {6, 9}, {15, 15}},
                                 {{-8, 21}, {-9, 15}, {9, 20}, {26, 31}},
                                 {{-11, 22}, {-3, 24}, {10, 29}, {23, 33}}},
                                {{{-15, -25}, {-8, -30}, {1, -11}, {4, -3}},
                                 {{-5, -9}, {11, -7}, {6, -8}, {6, 1}},
                                 {{0, 0}, {14, -1}, {13, 5}, {17, 17}},
                                 {{11, 3}, {15, 8}, {26, 18}, {15, 22}},
                                 {{7, 8}, {14, 13}, {21, 13}, {23, 21}},
                                 {{-1, -1}, {14, 3}, {13, 8}, {18, 12}},
                                 {{-16, -3}, {0, 6}, {11, 1}, {18, 9}},
                                 {{-38, -13}, {-18, -5}, {-5, -6}, {11, -1}}},
                                {{{-1, -21}, {2, -10}, {-10, -5}, {-7, -1}},
                                 {{19, -7}, {8, -12}, {8, 1}, {4, 4}},
                                 {{9, 1}, {21, 7}, {10, 0}, {10, 8}},
                                 {{6, -1}, {14, 7}, {9, 15}, {11, 12}},
                                 {{-1, 6}, {10, 13}, {8, 9}, {10, 15}},
                                 {{-5, 0}, {3, 11}, {-5, 9}, {4, 20}},
                                 {{-13, 1}, {-13, 5}, {-8, 16}, {-9, 15}},
                                 {{-21, -8}, {-19, 1}, {-20, 8}, {-14, 10}}},
                                {{{-14, -14}, {2, -13}, {10, -7}, {14, -14}},
                                 {{-17, -21}, {-3, -5}, {6, -5}, {15, -3}},
                                 {{-12, -1}, {-18, 6}, {-2, 11}, {2, 8}},
                                 {{-17, 10}, {-18, 19}, {-11, 22}, {-6, 13}},
                                 {{-24, 16}, {-18, 25}, {-9, 26}, {3, 20}},
                                 {{-15, 20}, {-7, 22}, {-2, 25}, {13, 16}},
                                 {{2, 9}, {11, 19}, {25, 20}, {27, 18}},
                                 {{-11, 8}, {2, 17}, {13, 21}, {19, 21}}},
                                {{{-11, -29}, {-14, -27}, {-7, -23}, {-5, -21}},
                                 {{-4, -15}, {-4, -14}, {3, 1}, {-6, 4}},
                                 {{-5, -1}, {1, 10}, {-5, 23}, {-6, 32}},
                                 {{-5, 11}, {-5, 28}, {-10, 40}, {-16, 51}},
                                 {{-6, 7}, {-10, 21}, {-6, 45}, {-7, 55}},
                                 {{-5, -8}, {-14, 7}, {-6, 26}, {-11, 38}},
                                 {{-3, -15}, {-5, -3}, {-1, 15}, {7, 31}},
                                 {{2, -23}, {10, -9}, {15, 9}, {12, 17}}},
                                {{{23, -44}, {26, -27}, {3, -12}, {-28, -5}},
                                 {{13, -29}, {19, -18}, {-7, -12}, {-30, 2}},
                                 {{-3, -20}, {11, -16}, {-22, -1}, {-41, 5}},
                                 {{-19, -9}, {-10, -4}, {-46, 11}, {-62, 14}},
                                 {{-39, 9}, {-30, 19}, {-61, 28}, {-79, 28}},
                                 {{-41, 22}, {-33, 30}, {-65, 37}, {-80, 33}},
                                 {{-45, 7}, {-31, 24}, {-64, 31}, {-78, 32}},
                                 {{-45, -9}, {-30, 6}, {-62, 14}, {-77, 19}}}};
  /// A pawn beside another, by rank.
  Tapered pawn_abreast[8] = {{4, 9},  {4, 11},  {5, 4},   {7, 10},
                             {9, 30}, {31, 63}, {50, 85}, {2, 13}};
  /// For each pawn that guards another, by rank.
  Tapered pawn_guarded[8] = {{5, 16},  {6, 18},  {9, 23},  {10, 13},
                             {17, 16}, {40, 53}, {66, 82}, {14, 32}};
  /// By whether an enemy pawn is ahead, and files from the edge.
  Tapered pawn_isolated[2][4] = {{{-15, -12}, {-15, -7}, {-8, -14}, {-13, -11}},
                                 {{-5, -11}, {-11, -14}, {-10, -6}, {-10, -5}}};
  /// By whether an enemy pawn is ahead.
  Tapered pawn_backward[2] = {{-7, -20}, {0, -9}};
  /// By whether it has a neighbour.
  Tapered pawn_doubled[2] = {{-6, -18}, {-2, -10}};
  /// A pawn that can force its way through, by rank.
  Tapered pawn_candidate[8] = {{2, -2},  {3, -1},  {3, 6},   {4, 16},
                               {10, 27}, {19, 46}, {28, 65}, {2, 4}};
  /// A passed pawn, by rank.
  Tapered passed[8] = {{-3, 0},  {-7, 5},   {0, 12},   {-10, 55},
                       {26, 95}, {43, 153}, {96, 244}, {14, 86}};
  /// By files from the edge.
  Tapered passed_file[4] = {{-1, 19}, {-2, 7}, {-6, -4}, {-2, -9}};
  /// For each step of its king from the next square, by rank.
  Tapered passed_own_king[8] = {{-6, 1},   {-6, -2},   {-2, -8},   {5, -15},
                                {-6, -18}, {-12, -18}, {-10, -27}, {-8, -4}};
  /// The same for the enemy king, by rank.
  Tapered passed_enemy_king[8] = {{0, 1},   {1, 1},   {-3, 3},  {5, 9},
                                  {-6, 28}, {-5, 53}, {-6, 70}, {-5, 20}};
  /// The next square is occupied, by rank.
  Tapered passed_blocked[8] = {{3, -11}, {5, -14},  {4, -7},    {-1, -9},
                               {0, -5},  {-21, -9}, {-40, -49}, {-21, -17}};
  /// The enemy neither holds nor attacks the next square, by rank.
  Tapered passed_free_step[8] = {{8, -3}, {10, -5}, {1, 0},   {6, 1},
                                 {3, 14}, {11, 35}, {15, 58}, {0, 7}};
  /// The same for every square ahead, by rank.
  Tapered passed_free_path[8] = {{-46, 26}, {-67, 35}, {-65, 31}, {-63, 41},
                                 {-44, 55}, {-27, 97}, {-8, 130}, {-16, 31}};
  /// The next square is defended, by rank.
  Tapered passed_escorted[8] = {{1, 2},  {-2, 2},  {-3, 11}, {-6, 11},
                                {5, 14}, {35, 40}, {52, 76}, {23, 26}};
  /// Its own rook is behind it.
  Tapered passed_rook_behind = {13, 26};
  /// Only a king could catch it, and is too far.
  Tapered passed_unstoppable = {-8, 231};
  /// A knight, by its safe squares.
  Tapered knight_mobility[9] = {{-22, -49}, {-22, -37}, {-11, -16}, {-9, 3}, {-3, 12},
                                {0, 21},    {3, 26},    {7, 29},    {10, 23}};
  /// A bishop, by its safe squares.
  Tapered bishop_mobility[14] = {{-26, -50}, {-21, -33}, {-14, -20}, {-10, -9}, {-7, -3},
                                 {-3, 2},    {0, 7},     {0, 12},    {2, 14},   {5, 14},
                                 {11, 19},   {10, 20},   {13, 20},   {12, 21}};
  /// A rook, by its safe squares.
  Tapered rook_mobility[15] = {{-39, -67}, {-10, -48}, {-2, -27}, {-4, -15}, {-1, -8},
                               {-1, 7},    {1, 14},    {1, 16},   {4, 19},   {6, 20},
                               {4, 26},    {3, 32},    {8, 35},   {16, 32},  {22, 38}};
  /// A queen, by its safe squares.
  Tapered queen_mobility[28] = {
      {-21, -73}, {-15, -61}, {-14, -62}, {-13, -65}, {-11, -61}, {-11, -51}, {-10, -36},
      {-9, -20},  {-8, -11},  {-6, -5},   {-7, 10},   {-4, 21},   {-4, 28},   {-3, 34},
      {-5, 37},   {-2, 35},   {-2, 36},   {4, 42},    {5, 42},    {8, 40},    {7, 31},
      {10, 28},   {10, 24},   {11, 25},   {15, 32},   {17, 38},   {20, 45},   {22, 51}};
  /// For each step, by Piece.
  Tapered from_own_king[5] = {{0, 0}, {-3, -2}, {-2, 1}, {3, 2}, {-3, 5}};
  /// For each step, by Piece.
  Tapered from_enemy_king[5] = {{0, 0}, {-2, 5}, {-1, 5}, {-3, 6}, {0, -11}};
  /// A minor piece that no pawn can attack, by whether it is a bishop and is guarded.
  Tapered outpost[2][2] = {{{11, 0}, {23, 5}}, {{10, -1}, {23, 14}}};
  /// A minor piece right behind a pawn.
  Tapered minor_behind_pawn = {2, 10};
  /// For each own pawn on a bishop's colour.
  Tapered bishop_own_pawn = {-3, -3};
  /// More, if that pawn is blocked.
  Tapered bishop_blocked_pawn = {-4, -6};
  /// A bishop that sees two central squares.
  Tapered bishop_long_diagonal = {12, 11};
  /// By whether its file has an own pawn, and an enemy one.
  Tapered rook_file[2][2] = {{{21, 7}, {12, 6}}, {{-2, -1}, {-4, 0}}};
  /// For each right to castle.
  Tapered castling_right = {20, 1};
  /// Safe squares behind central pawns, times a quarter of the pieces.
  Tapered space = {0, 3};
  /// A pawn's target, by Piece.
  Tapered threat_by_pawn[6] = {{4, 12}, {50, 50}, {47, 56}, {49, 46}, {45, 30}, {4, 12}};
  /// A knight's target, by Piece.
  Tapered threat_by_knight[6] = {{3, 20}, {4, 30}, {35, 29}, {59, 16}, {48, 33}, {4, 12}};
  /// A bishop's target, by Piece.
  Tapered threat_by_bishop[6] = {{8, 14}, {15, 47}, {19, 35}, {38, 53}, {33, 42}, {3, 14}};
  /// A rook's target, by Piece.
  Tapered threat_by_rook[6] = {{4, 21}, {23, 30}, {27, 32}, {12, 9}, {29, 19}, {20, 24}};
  /// A weak piece or pawn next to our king.
  Tapered threat_by_king = {27, 19};
  /// A piece that a safe pawn move would attack.
  Tapered threat_by_push = {13, 13};
  /// An undefended target: a pawn, a piece.
  Tapered hanging[2] = {{17, 30}, {15, 10}};
  /// A safe move at the queen: a knight's, a slider's.
  Tapered queen_harried[2] = {{7, 15}, {11, 10}};
  /// A square that both attack and the enemy does not hold.
  Tapered contested = {3, 1};
  /// A piece pinned to its king.
  Tapered pinned = {7, 32};
  /// A piece that can uncover a check.
  Tapered discovery = {93, 62};
  /// For each step to the nearest pawn.
  Tapered king_from_pawns = {0, -16};
  /// By files from the edge, and our pawn's rank.
  Tapered shelter[4][8] = {
      {{-14, -12}, {17, -42}, {12, -30}, {0, -18}, {-5, 2}, {-9, 26}, {-12, 28}, {-5, 25}},
      {{-15, -7}, {22, -27}, {16, -30}, {-2, -11}, {-7, 1}, {-8, 13}, {-12, 24}, {-4, 22}},
      {{-19, -9}, {12, -23}, {-2, -15}, {-4, -12}, {-1, -3}, {-1, 3}, {-8, 15}, {-3, 15}},
      {{-15, -7}, {-1, -19}, {-2, -19}, {-5, -6}, {0, -4}, {-13, -4}, {-7, 8}, {-2, 8}}};
  /// The same for an unblocked enemy pawn.
  Tapered storm[4][8] = {
      {{-12, 0}, {-4, 11}, {-34, 24}, {-25, 26}, {-10, 15}, {-10, 5}, {-10, 14}, {-10, 9}},
      {{-9, 3}, {-2, 14}, {-29, 28}, {-6, 27}, {-5, 14}, {-2, 12}, {-4, 8}, {-8, 9}},
      {{-4, 11}, {4, 14}, {-30, 10}, {-5, 6}, {1, 4}, {6, 5}, {-1, 7}, {-5, 7}},
      {{-3, 5}, {1, -2}, {-20, -10}, {-4, -11}, {3, -5}, {8, -1}, {1, 3}, {-3, 5}}};
  /// By its rank.
  Tapered storm_blocked[8] = {{0, 0}, {0, 0}, {-4, 0}, {0, -2}, {8, -7}, {2, -11}, {-8, 7}, {0, 0}};
  /// By whether we have a queen.
  Tapered pressure_base[2] = {{-86, 46}, {-17, 244}};
  /// One that attacks the king's zone, by Piece.
  Tapered pressure_attacker[5] = {{0, 0}, {12, 24}, {7, -4}, {47, -27}, {3, -12}};
  /// For each square that it attacks there, by Piece.
  Tapered pressure_square[5] = {{0, 0}, {10, 1}, {7, 3}, {-3, -8}, {3, 5}};
  /// A safe check, by Piece.
  Tapered pressure_safe_check[5] = {{0, 0}, {85, 14}, {45, 47}, {83, 27}, {46, 34}};
  /// An unsafe one, by Piece.
  Tapered pressure_unsafe_check[5] = {{0, 0}, {15, 5}, {14, 24}, {20, 14}, {13, 6}};
  /// In the zone, and defended by king or queen at most.
  Tapered pressure_weak_square = {15, -6};
  /// For each attack in or next to the zone.
  Tapered pressure_nearby = {11, 0};
  /// A square of the zone that a minor piece defends.
  Tapered pressure_defended = {-13, 1};
  /// By the rank of each pawn before the king.
  Tapered pressure_shelter[8] = {{17, 8},  {-8, 5}, {-7, 13}, {10, 21},
                                 {13, 24}, {5, 10}, {3, 1},   {0, 0}};
};

inline constexpr Weights kWeights;

}  // namespace bestmove::chess
