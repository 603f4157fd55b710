// Games whose results rest on proof, so that no change of the model moves them.

export const MARKUP = "<img src=x onerror=alert(1)>";

const MOVES =
  "B[bb];W[eb];B[ab];W[ea];B[ba];W[fa];B[ca];W[ga];B[da];W[gb];B[db];W[ec];B[dc];W[fc];B[cc];W[gc];B[dd];W[ed];" +
  "B[cd];W[gd];B[bd];W[ee];B[ad];W[fe];B[be];W[ge];B[ce];W[ac];B[de];W[];B[]";

/** Both sides have two eyes, and White's stone at A3 is dead. With komi 0.5, Black wins by 3.5; by area, by 4.5.
 *
 *     5  . X X X O O O
 *     4  X X . X O . O
 *     3  O . X X O O O
 *     2  X X X X O . O
 *     1  . X X X O O O
 *        A B C D E F G
 */
export const record = (more = "") => `(;SZ[7:5]RU[Japanese]KM[0.5]PB[Ishi Yuki]PW[Ōta]${more};${MOVES})`;

export const BOARD = [".XXXOOO", "XX.XO.O", "O.XXOOO", "XXXXO.O", ".XXXOOO"];

/** Search shows that whoever plays B9 first decides Black's corner. */
export const UNSETTLED = {
  rules: "chinese",
  komi: -36.5,
  board: ["...XO.OX.", "XXXXO.OX.", "OOOOO.OX.", ...Array(6).fill("......OX.")],
};

/** A file from Tygem names no rules. Black won this game by resignation. */
export const TYGEM = [
  "\\HS",
  "\\[GAMEGONGJE=65\\]",
  "\\[GAMEINFOMAIN=GBKIND:3,GTYPE:0,GCDT:0,GRLT:3,ZIPSU:0,DUM:0,GONGJE:65,TCNT:2,AUSZ:0\\]",
  "\\HE",
  "\\GS",
  "2 1 0",
  "INI 0 1 0 &4",
  "STO 0 2 1 15 3",
  "STO 0 3 2 3 15",
  "\\GE",
].join("\r\n");
