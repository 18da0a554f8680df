//! A finite commutative monoid, with the elements that stand for P-positions.

/// An element of a [`Monoid`]. The identity is 0.
pub(in crate::misere) type Element = u16;

/// A set of elements, as bits.
pub(super) type Set = Vec<u64>;

#[inline]
pub(super) fn contains(set: &[u64], element: Element) -> bool {
    set[usize::from(element) / 64] >> (element % 64) & 1 == 1
}

/// A sum of games, by their numbers in falling order. Sums are ordered as these lists are, so a move
/// always leads to a lesser one.
pub(super) type Word = Vec<u32>;

/// The least word of an element other than the identity: its last game, and the element before that.
#[derive(Clone, Copy, Default)]
pub(super) struct Spelling {
    pub(super) game: u32,
    pub(super) before: u32,
}

/// The word that `spellings` give the element at `place`.
pub(super) fn word(spellings: &[Spelling], place: usize) -> Word {
    let places = std::iter::successors(Some(place), |&at| Some(spellings[at].before as usize));
    places.take_while(|&at| at > 0).map(|at| spellings[at].game).collect()
}

/// Its elements are numbered in the order of their least words.
#[derive(Clone)]
pub(super) struct Monoid {
    products: Vec<Element>,
    spellings: Vec<Spelling>,
    /// For each element, those whose product with it stands for P-positions.
    partners: Vec<Set>,
}

impl Monoid {
    /// The monoid whose elements have these `spellings`, in which `times` multiplies by a game's image.
    pub(super) fn new(
        spellings: Vec<Spelling>,
        is_p: &[bool],
        times: impl Fn(Element, u32) -> Element,
    ) -> Self {
        let order = spellings.len();
        let mut products = Vec::from_iter(0..order as Element);
        for &Spelling { game, before } in &spellings[1..] {
            let row = before as usize * order;
            (row..row + order).for_each(|at| products.push(times(products[at], game)));
        }
        let partners = products.chunks(order).map(|row| preimage(row, |x| is_p[usize::from(x)]));
        Self { partners: partners.collect(), products, spellings }
    }

    pub(super) fn order(&self) -> usize {
        self.spellings.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.products[..]) + self.order() * (40 + self.order() / 8)
    }

    /// The products of `x` with each element.
    #[inline]
    pub(super) fn row(&self, x: Element) -> &[Element] {
        &self.products[usize::from(x) * self.order()..][..self.order()]
    }

    #[inline]
    pub(super) fn product(&self, x: Element, y: Element) -> Element {
        self.products[usize::from(x) * self.order() + usize::from(y)]
    }

    #[inline]
    pub(super) fn is_p(&self, x: Element) -> bool {
        contains(&self.partners[0], x)
    }

    /// The elements whose product with `x` stands for P-positions.
    pub(super) fn partners(&self, x: Element) -> &[u64] {
        &self.partners[usize::from(x)]
    }

    /// The least sum whose image is `x`.
    pub(super) fn word(&self, x: Element) -> Word {
        word(&self.spellings, x.into())
    }
}

/// The places in `row` whose elements are `wanted`.
#[inline]
pub(super) fn preimage(row: &[Element], wanted: impl Fn(Element) -> bool) -> Set {
    let bits =
        |chunk: &[Element]| chunk.iter().rev().fold(0, |bits, &x| bits << 1 | u64::from(wanted(x)));
    row.chunks(64).map(bits).collect()
}
