/** One line of the benchmarks' table. */
export interface Row {
  measure: string;
  result: string;
  target: string;
  met: boolean;
}
