/** The cells of a three by three grid that have a pip, for each face. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** The face of a die that is 100 across. One with more than six shows its number. */
export function Pips({ face, fill }: { face: number; fill: string }) {
  const cells = PIPS[face];
  if (cells === undefined) {
    return (
      <text font-size="56" fill={fill}>
        {face}
      </text>
    );
  }
  return [...cells].map(Number).map((cell) => {
    const [cx, cy] = [((cell % 3) - 1) * 25, (Math.floor(cell / 3) - 1) * 25];
    return <circle key={cell} cx={cx} cy={cy} r={face === 1 ? 13 : 9.5} fill={fill} />;
  });
}
