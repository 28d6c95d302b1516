// The parts of the API's answers that the page reads. /openapi.json describes them in full.

export type Value = number | "inf" | "-inf";
export type Bound = "exact" | "lower" | "upper";
export type Player = "max" | "min" | "chance";

export interface Counted {
  comparisons: { without_pruning: number | null; with_pruning: number };
  stats: { nodes: number; cutoffs: number; depth: number; time_ms: number; lookups?: number };
}

export interface NodeObject {
  name?: string;
  player?: Player;
  value?: Value;
  probability?: number;
  position?: string;
  children?: NodeObject[];
}

export interface TraceEvent {
  event: "enter" | "leaf" | "update" | "cut" | "return" | "recall";
  path: number[];
  alpha: Value;
  beta: Value;
  comparisons: number;
  note: string;
  value?: Value;
  bound?: Bound;
  child?: number;
}

export interface TreeAnswer extends Counted {
  best_move: number | null;
  best_move_name?: string;
  value: Value;
  bound: Bound;
  pv: number[];
  seed?: number;
  tree?: NodeObject;
  pruned?: number[][];
  trace?: TraceEvent[];
  trace_truncated?: boolean;
}

export interface MarkAnswer {
  mistake: { path: number[]; reason: string; step: number | null; blank: boolean } | null;
}

export interface GameInfo {
  name: string;
  title: string;
  rules: string;
  sides: string[];
  position: string;
  move: string;
  value: string;
  options: Record<string, { default: number; min: number; max: number }>;
  mate_value?: number;
  ratings?: number[] | null;
  elo?: { min: number; max: number } | null;
  /** At the start. The page adds it. */
  board?: BoardAnswer | null;
}

export interface IdentifyAnswer {
  game: string;
  options?: Record<string, number>;
  position?: string;
  moves?: string;
  players?: Record<string, string>;
  result?: string;
}

export interface Cell {
  x: number;
  y: number;
  side?: string;
  piece?: string;
  count?: number;
  label?: string;
}

export interface BoardAnswer {
  look: string;
  sides: Record<string, string>;
  cells: Record<string, Cell>;
  lines: string[][];
  regions: { cells: string[]; side?: string }[];
  score: Record<string, number>;
  dice: number[];
  note: string;
  moves: Record<string, string[]>;
  promotions: Record<string, string>;
  last_move: string[];
  last_move_text: string;
}

export interface PlayedMove {
  to_move: string;
  move: string;
  move_text: string;
}

export interface PositionAnswer {
  position: string;
  to_move: string;
  legal_moves: string[];
  result: string | null;
  reason:
    | "checkmate"
    | "stalemate"
    | "insufficient_material"
    | "no_moves"
    | "line"
    | "full_board"
    | null;
  can_claim_draw: boolean;
  draw_rule?: "repetition" | "no_progress";
  in_check?: boolean;
  move_number?: number;
  winning_line?: string[];
  probabilities?: number[];
  start?: string;
  history?: PlayedMove[];
  board?: BoardAnswer | null;
}

export interface Verdict {
  value: number;
  win_chance: number | null;
  outcome: "win" | "loss" | "draw" | null;
  exact: boolean;
  plies_to_end: number | null;
  pv: string[];
  pv_text: string[];
}

export interface MoveValue extends PlayedMove, Verdict {}

export interface SearchAnswer extends Counted, Verdict {
  best_move: string | null;
  best_move_text: string | null;
  to_move: string;
  stop: string;
  moves?: MoveValue[];
}

export interface ReviewedMove extends PlayedMove {
  ply: number;
  pv: string[];
  win_chance: number | null;
  best_move: string;
  best_move_text: string;
  loss: number | null;
  judgement: "inaccuracy" | "mistake" | "blunder" | null;
}

export interface ReviewAnswer {
  moves: ReviewedMove[];
  players: Record<
    string,
    {
      accuracy: number | null;
      inaccuracies: number;
      mistakes: number;
      blunders: number;
      luck?: number;
    }
  >;
}
