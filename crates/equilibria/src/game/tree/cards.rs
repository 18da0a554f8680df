//! The game trees that have a name. Their rules are OpenSpiel's, for two players.

use outplay_base::{Budget, Error};

use super::builder::check_size;
use super::{Tree, TreeNode, walk};

/// A built-in game tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardGame {
    /// Kuhn poker.
    Kuhn,
    /// Leduc poker.
    Leduc,
    /// Liar's Dice, with one die each of so many sides.
    LiarsDice(usize),
    /// Goofspiel with so many cards, in which prizes fall and only the winner of each is revealed.
    Goofspiel(usize),
}

impl CardGame {
    pub(crate) fn tree(self, budget: &Budget) -> Result<Tree, Error> {
        let nodes = match self {
            Self::Kuhn | Self::Leduc => 0.0,
            Self::LiarsDice(sides) => (sides as f64).powi(2) * 2.0 * 4f64.powf(sides as f64),
            Self::Goofspiel(cards) => {
                2.0 * (1..=cards.min(200)).map(|n| (n * n) as f64).product::<f64>()
            }
        };
        check_size(nodes)?;
        match self {
            Self::Kuhn => walk(2, Vec::new(), kuhn, budget),
            Self::Leduc => walk(2, Leduc::default(), leduc, budget),
            Self::LiarsDice(sides) => {
                let bids =
                    (0..2 * sides).map(|bid| format!("{}x{}", bid / sides + 1, bid % sides + 1));
                let bids = Vec::from_iter(bids);
                walk(2, Dice::default(), |state| liars_dice(state, &bids), budget)
            }
            Self::Goofspiel(cards) => walk(2, Vec::new(), |bids| goofspiel(bids, cards), budget),
        }
    }
}

/// The end at which the first player wins `amount` from the second.
fn won<S>(amount: f64) -> TreeNode<S> {
    TreeNode::End(vec![amount, -amount])
}

/// 1 if the first player's `score` is the higher, -1 if the second's is, and else 0.
fn sign<T: Ord>([first, second]: [T; 2]) -> f64 {
    f64::from(first.cmp(&second) as i8)
}

fn uniformly<S>(states: impl Iterator<Item = S> + Clone) -> TreeNode<S> {
    let share = 1.0 / states.clone().count() as f64;
    TreeNode::Chance(states.map(|state| (share, state)).collect())
}

/// The `history` is the two cards, and then 0 for each pass and 1 for each bet.
fn kuhn(history: Vec<usize>) -> TreeNode<Vec<usize>> {
    const ACTIONS: [&str; 2] = ["pass", "bet"];
    let with = |next: usize| [&history[..], &[next]].concat();
    let [first, second, actions @ ..] = &history[..] else {
        return uniformly((0..3).filter(|card| !history.contains(card)).map(with));
    };
    match actions {
        [0, 0] => won(sign([first, second])),
        [.., 1, 1] => won(2.0 * sign([first, second])),
        [1, 0] => won(1.0),
        [0, 1, 0] => won(-1.0),
        _ => {
            let player = actions.len() % 2;
            let known = [["J", "Q", "K"][history[player]]]
                .into_iter()
                .chain(actions.iter().map(|&a| ACTIONS[a]));
            let actions = (0..2).map(|action| (ACTIONS[action].into(), with(action))).collect();
            TreeNode::Decision { player, infoset: Vec::from_iter(known).join(" "), actions }
        }
    }
}

#[derive(Clone, Default)]
struct Leduc {
    /// The players' cards, and then the public one.
    cards: Vec<usize>,
    /// What both players have seen.
    public: String,
    /// What each has put in beyond the ante.
    bets: [u32; 2],
    /// The actions and the raises of this round.
    actions: usize,
    raises: u32,
    has_folded: bool,
}

fn leduc(state: Leduc) -> TreeNode<Leduc> {
    const CARDS: [&str; 6] = ["Js", "Jh", "Qs", "Qh", "Ks", "Kh"];
    let Leduc { cards, public, bets, actions, raises, has_folded } = &state;
    let (player, is_called) = (actions % 2, *actions >= 2 && bets[0] == bets[1]);
    if *has_folded {
        return won(sign(*bets) * f64::from(1 + bets[0].min(bets[1])));
    } else if let (&[first, second, board], true) = (&cards[..], is_called) {
        let hands = [first, second].map(|card| (card / 2 == board / 2, card / 2));
        return won(sign(hands) * f64::from(1 + bets[0]));
    } else if cards.len() < 2 || is_called {
        return uniformly((0..6).filter(|card| !cards.contains(card)).map(|card| Leduc {
            cards: [&cards[..], &[card]].concat(),
            public: if is_called { [public, " / ", CARDS[card]].concat() } else { String::new() },
            bets: *bets,
            ..Leduc::default()
        }));
    }
    let act = |name: &str, raise: u32| {
        let public = [public, " ", name].concat();
        let mut next = Leduc { cards: cards.clone(), public, actions: actions + 1, ..state };
        (next.has_folded, next.raises) = (name == "fold", raises + u32::from(raise > 0));
        if !next.has_folded {
            next.bets[player] = bets[1 - player] + raise;
        }
        (name.into(), next)
    };
    let fold = (bets[0] != bets[1]).then(|| act("fold", 0));
    let raise = (*raises < 2).then(|| act("raise", if cards.len() == 2 { 2 } else { 4 }));
    let actions = [fold, Some(act("call", 0)), raise].into_iter().flatten().collect();
    TreeNode::Decision { player, infoset: [CARDS[cards[player]], public].concat(), actions }
}

#[derive(Clone, Copy, Default)]
struct Dice {
    /// The faces, from 1, or 0 before they are rolled.
    dice: [usize; 2],
    /// The bids so far, as bits.
    bids: u64,
    is_called: bool,
}

/// The `names` of the bids rise by quantity, and then by face.
fn liars_dice(state: Dice, names: &[String]) -> TreeNode<Dice> {
    let (Dice { dice, bids, is_called }, sides) = (state, names.len() / 2);
    let (player, next_bid) = (bids.count_ones() as usize % 2, 64 - bids.leading_zeros() as usize);
    if dice[1] == 0 {
        let rolled = |face| if dice[0] == 0 { [face, 0] } else { [dice[0], face] };
        return uniformly((1..=sides).map(|face| Dice { dice: rolled(face), ..state }));
    } else if is_called {
        let (quantity, face) = ((next_bid - 1) / sides + 1, (next_bid - 1) % sides + 1);
        let is_true = dice.iter().filter(|&&die| die == face || die == sides).count() >= quantity;
        return won(if is_true == (player == 1) { 1.0 } else { -1.0 });
    }
    let made = (0..next_bid).filter(|bid| bids >> bid & 1 == 1);
    let infoset = made.fold(dice[player].to_string(), |known, bid| known + " " + &names[bid]);
    let raises = (next_bid..names.len())
        .map(|bid| (names[bid].clone(), Dice { bids: bids | 1 << bid, ..state }));
    let call = (bids > 0).then(|| ("liar".into(), Dice { is_called: true, ..state }));
    TreeNode::Decision { player, infoset, actions: raises.chain(call).collect() }
}

/// The players' `bids` alternate. The last card of each is played without a choice.
fn goofspiel(bids: Vec<usize>, cards: usize) -> TreeNode<Vec<usize>> {
    let hand = |player: usize| {
        let played = bids.iter().skip(player).step_by(2);
        (1..=cards).filter(move |card| !played.clone().any(|bid| bid == card))
    };
    if bids.len() == 2 * (cards - 1) {
        let all = Vec::from_iter(bids.iter().copied().chain(hand(0)).chain(hand(1)));
        let prizes = all.chunks(2).zip((1..=cards).rev());
        let lead: f64 = prizes.map(|(pair, prize)| sign([pair[0], pair[1]]) * prize as f64).sum();
        return won(if lead == 0.0 { 0.0 } else { lead.signum() });
    }
    let player = bids.len() % 2;
    let round = |pair: &[usize]| {
        let result =
            ["lost", "tied", "won"][(sign([pair[player], pair[1 - player]]) + 1.0) as usize];
        format!("{} {result}", pair[player])
    };
    let rounds = Vec::from_iter(bids.chunks_exact(2).map(round));
    let infoset = if rounds.is_empty() { "start".into() } else { rounds.join(", ") };
    let actions =
        hand(player).map(|card| (card.to_string(), [&bids[..], &[card]].concat())).collect();
    TreeNode::Decision { player, infoset, actions }
}
