// The gallery, apart from the built-in games, which the engine lists.

import type { Work } from "./work";

export interface Example {
  title: string;
  about: string;
  work: Partial<Work>;
}

function example(title: string, about: string, work: Partial<Work>): Example {
  return { title, about, work };
}

export const EXAMPLES: Record<string, Example[]> = {
  "Start here": [
    example("Your first rule", "Take 1, 3 or 4 stones. See why each position is won or lost.", {
      source: `# The braces hold the positions that a move
# can lead to. A negative heap is no move.
f(n) = { f(n - 1), f(n - 3), f(n - 4) }

# The position to solve comes last.
f(10)`,
    }),
    example("A sum of games", "Three games side by side. Their values combine by XOR.", {
      source: `# A move is made in any one of the games.
kayles(7) + staircase(2, 1, 3) + turtles("THHTH")`,
    }),
    example("A Hackenbush picture", "Cut an edge. What loses its way to the ground falls.", {
      source: `# Vertex 0 is the ground.
hackenbush("0-1 0-2 1-2 1-3 2-3 3-4 4-5 4-6 6-6 0-7 7-8 7-9")`,
    }),
    example("A hot game", "Left and Right have different moves. See its thermograph.", {
      source: `# Left places upright dominoes,
# and Right flat ones.
domineering(2, 4) + {3|{1|-2}}`,
    }),
    example("A heat map", "The Grundy values of Wythoff's game, with its lost positions.", {
      source: "# A name in place of a number makes a table.\nwythoff(a, b)",
      to: "100",
    }),
  ],
  "Contest problems": [
    example("Find the formula", "Take up to half of the heap. Get a proved formula, as code.", {
      source: "heap(n) = { heap(n - k) for k in 1..n/2 }\n\nheap(n)",
      view: "formula",
    }),
    example("Huge heaps", "The same rule, on heaps of 10¹⁸ stones.", {
      source: "heap(n) = { heap(n - k) for k in 1..n/2 }\n\nheap(10**18) + heap(123456789)",
    }),
    example("Two variables", "Cut a sheet in two, so that no piece is one square wide.", {
      source: `paper(w, h) = {
  paper(a, h) + paper(w - a, h) for a in 2..w-2,
  paper(w, b) + paper(w, h - b) for b in 2..h-2
}

paper(w, h)`,
      from: "2",
    }),
    example("A formula over lists", "Move stones one place to the left. Which places count?", {
      source: `row(a) = {
  row(set(set(a, i, a[i] - k), i - 1, a[i - 1] + k))
  for i in 1..<len(a) for k in 1..a[i]
}

row(a)`,
      view: "formula",
      like: "a = [3, 1, 4, 1]",
    }),
    example("A game on strings", "Erase a letter whose two neighbours are the same.", {
      source: `word(s) = {
  word(s[:i]) + word(s[i+1:])
  for i in 1..len(s)-2 if s[i-1] == s[i+1]
}

word("abacabadaba")`,
    }),
    example("A game on a tree", "Cut an edge of a tree, which is given by its edges.", {
      source: `C = children([[1, 2], [2, 3], [2, 4], [1, 5], [5, 6]])
tree(v) = sum([stem(tree(c)) for c in C[v]])

tree(0)`,
    }),
    example("Playing for points", "Take a coin from either end of a row. Who gets more?", {
      source: `A = [4, 5, 1, 3, 9, 2]
coins(l, r) = {
  coins(l + 1, r) if l < r gain A[l],
  coins(l, r - 1) if l < r gain A[r - 1]
}

coins(0, len(A))`,
    }),
    example("Counting positions", "For how many n up to 2³⁰ is nim(n, 2n, 3n) lost?", {
      source: "nim(n, 2*n, 3*n)",
      view: "count",
      low: "1",
      high: "2**30",
    }),
    example("The last mover loses", "Misère Nim differs from Nim only at the end.", {
      source: "nim(1, 2, 2)",
      misere: "1",
    }),
    example("Cycles and draws", "Move a hand on by 4 or 5 hours, and win by reaching 12.", {
      source: "hand(hour) = { hand((hour + k) % 12) for k in [4, 5] if hour != 0 }\n\nhand(3)",
    }),
  ],
  "Equilibria and learning": [
    example("The APMD paper's experiment", "Biased rock, paper, scissors with noisy feedback.", {
      learn: "1",
      game: "biased_rps",
      algorithm: "apmd,omwu,mwu",
      divergence: "kl",
      noise: "0.1",
      rate: "0.01",
      strength: "0.1",
      interval: "1000",
      steps: "1e5",
    }),
    example("Learning without noise", "APMD spirals in, while MWU spirals out.", {
      learn: "1",
      game: "0 -1 2; 1 0 -1; -2 1 0",
      algorithm: "apmd,omwu,mwu",
    }),
    example("Penalty kicks", "A zero-sum game, as a spreadsheet would hold it.", {
      game: "kick \\ dive\tleft\tright\nleft\t0.58\t0.95\nright\t0.93\t0.7",
    }),
    example("Battle of the sexes", "Two payoffs in each cell, and three equilibria.", {
      game: "A \\ B\topera\tfootball\nopera\t(3, 2)\t(0, 0)\nfootball\t(0, 0)\t(2, 3)",
      all: "1",
    }),
    example("Kuhn poker", "A game tree: when to bet, and when to bluff.", {
      game: "kuhn_poker",
    }),
  ],
};
