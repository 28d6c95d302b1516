// The parts of the API's answers that the page reads. /openapi.json describes them in full.

export type Value = number | "inf" | "-inf";
export type Bound = "exact" | "lower" | "upper";
export type Player = "max" | "min" | "chance";

export interface Counted {
  comparisons: { without_pruning: number | null; with_pruning: number };
  stats: { nodes: number; cutoffs: number; depth: number; time_ms: number };
}

export interface NodeObject {
  name?: string;
  player?: Player;
  value?: Value;
  probability?: number;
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

export interface GameInfo {
  name: string;
  title: string;
  position: string;
  move: string;
  value: string;
  options: Record<string, { default: number; min: number; max: number }>;
}

export interface PositionAnswer {
  position: string;
  to_move: string;
  legal_moves: string[];
  result: string | null;
  can_claim_draw: boolean;
}

export interface MoveValue {
  move: string;
  value: number;
  outcome: "win" | "loss" | "draw" | null;
  exact: boolean;
  plies_to_end: number | null;
  pv: string[];
}

export interface SearchAnswer extends Counted, Omit<MoveValue, "move"> {
  best_move: string | null;
  to_move: string;
  moves?: MoveValue[];
}
