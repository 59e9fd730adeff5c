import { scaleLinear, scaleLog } from "d3-scale";

export interface Scale {
  at: (value: number) => number;
  ticks: { at: number; text: string }[];
}

function written(value: number): string {
  const [mantissa = "", power = ""] = Number(value.toPrecision(10)).toExponential().split("e");
  const raised = power.replace("+", "").replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻");
  const isPlain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6);
  const text = isPlain ? String(Number(value.toPrecision(10))) : `${mantissa === "1" ? "" : `${mantissa}×`}10${raised}`;
  return text.replace("-", "−");
}

/** An axis that holds some values with a little room. A logarithmic one holds only those above zero. */
export function scaleFor(values: number[], range: [number, number], isLog: boolean): Scale {
  const held = isLog ? values.filter((value) => value > 0) : values;
  const [low, high] = held.length > 0 ? [Math.min(...held), Math.max(...held)] : [1, 10];
  const room = (high - low || Math.abs(high) || 1) * 0.06;
  const count = Math.max(2, Math.abs(range[1] - range[0]) / 80);
  const scale = isLog
    ? scaleLog([low / 1.1, high * 1.1], range).nice()
    : scaleLinear([low >= 0 ? Math.max(0, low - room) : low - room, high + room], range).nice(count);
  const isNamed = scale.tickFormat(count);
  const ticks = scale.ticks(count).filter((value) => isNamed(value));
  const floor = scale.domain()[0] ?? low;
  return {
    at: (value) => scale(Math.max(value, floor)),
    ticks: ticks.map((it) => ({ at: scale(it), text: written(it) })),
  };
}
