// A photo's cards as they are being confirmed. All is pure: `reduce` gives the next state, and
// `question` says what to ask the server about it.
//
// Hands stay in the reader's order, which is clockwise. A hand's `holder` is a player's id, 0 for
// nobody, or null until someone has said.

/** With one hand in the photo, it is that of `holder`, if there is one. */
export function begin({ hands, aside }, { holder = null, reversed = false } = {}) {
  let ids = 0;
  const numbered = (cards) => cards.map((card) => ({ ...card, id: ids++ }));
  return {
    hands: hands.map((cards) => ({
      id: ids++,
      cards: numbered(cards),
      holder: hands.length === 1 ? holder : null,
      leftover: false,
    })),
    aside: numbered(aside),
    ids,
    reversed,
    // Whether any card has been put right, which would be a pity to lose.
    isMended: false,
    // The hand that was named, from which the others' holders follow.
    anchor: null,
    // What has been said here about who went down, and about the cut.
    down: null,
    cut: null,
  };
}

export const everyCard = ({ hands, aside }) => [...hands.flatMap(({ cards }) => cards), ...aside];
export const handWith = ({ hands }, id) =>
  hands.find(({ cards }) => cards.some((card) => card.id === id));
export const handOf = ({ hands }, id) => hands.find((hand) => hand.id === id);

/** The hand to ask about. */
export const unnamed = ({ hands }) => hands.find(({ holder }) => holder === null);

export const question = ({ hands, down, cut }, slots) => ({
  hands: hands.map(({ cards, holder, leftover }) => ({
    cards: cards.map(({ card }) => card),
    holder,
    leftover,
  })),
  slots: cut ? { ...slots, wild: { wild: cut } } : slots,
  down,
});

export function reduce(before, event) {
  const state = JSON.parse(JSON.stringify(before));
  EVENTS[event.type](state, event);
  state.isMended ||= ["mend", "add", "remove", "move", "melded"].includes(event.type);
  state.hands = state.hands.filter(({ cards }) => cards.length);
  if (!handOf(state, state.anchor)?.holder) state.anchor = null;
  return state;
}

// Each is given a copy of the state to change. `seats` are in order, each with its `id`, whether
// its hand is `entered`, and whether its player has `left` the round.
const EVENTS = {
  mend(state, { id, card }) {
    const seen = everyCard(state).find((each) => each.id === id);
    const others = [seen.card, ...seen.others].filter((other) => other !== card);
    Object.assign(seen, { card, others, doubtful: false });
  },

  add(state, { hand, card }) {
    put(handOf(state, hand), { id: state.ids++, card, others: [], doubtful: false });
  },

  // One that is in the photo is only put aside, so that a slip can be taken back.
  remove(state, { id }) {
    const seen = taken(state, id);
    if (seen.x != null) state.aside.push(seen);
  },

  // To a hand of its own, if `hand` is null.
  move(state, { id, hand }) {
    const from = state.hands.indexOf(handWith(state, id));
    const seen = taken(state, id);
    if (hand !== null) return put(handOf(state, hand), seen);
    const own = { id: state.ids++, cards: [seen], holder: null, leftover: false };
    state.hands.splice(from < 0 ? state.hands.length : from + 1, 0, own);
  },

  leftover(state, { hand }) {
    handOf(state, hand).leftover = true;
  },

  // What is not in its melds is the leftover.
  melded(state, { hand: id, cards }) {
    const hand = handOf(state, id);
    for (const card of cards)
      EVENTS.remove(
        state,
        hand.cards.find((seen) => seen.card === card),
      );
    hand.leftover = true;
  },

  // The first name, or another for that same hand, seats the rest. Any other is a swap.
  hold(state, { hand: id, player, seats }) {
    const hand = handOf(state, id);
    const isFirst = !state.hands.some(({ holder }) => holder) && hand.holder === null;
    const other = player && state.hands.find(({ holder }) => holder === player);
    if (player && (isFirst || state.anchor === id)) {
      state.anchor = id;
      hand.holder = player;
      return seatTheRest(state, seats);
    }
    if (other) other.holder = hand.holder ?? 0;
    hand.holder = player;
  },

  reverse(state, { seats }) {
    state.reversed = !state.reversed;
    state.anchor ??= state.hands.find(({ holder }) => holder).id;
    seatTheRest(state, seats);
  },

  down(state, { player }) {
    state.down = player;
  },

  cut(state, { rank }) {
    state.cut = rank;
  },
};

function put(hand, card) {
  hand.cards.push(card);
  hand.leftover = false;
}

function taken(state, id) {
  const hand = handWith(state, id);
  if (hand) hand.leftover = false;
  const cards = hand?.cards ?? state.aside;
  const index = cards.findIndex((card) => card.id === id);
  return cards.splice(index, 1)[0];
}

const after = (items, index) => [...items.slice(index + 1), ...items.slice(0, index)];

function seatTheRest(state, seats) {
  const anchor = handOf(state, state.anchor);
  const hands = after(state.hands, state.hands.indexOf(anchor)).filter(
    ({ holder }) => holder !== 0,
  );
  const place = seats.findIndex(({ id }) => id === anchor.holder);
  const others = after(seats, place);
  // With fewer hands than players, those who are not in the photo are likely to be done with.
  const waiting = others.filter(({ entered }) => !entered);
  const playing = others.filter(({ left }) => !left);
  const players = [others, waiting].find(({ length }) => length === hands.length) ?? playing;
  if (state.reversed) players.reverse();
  hands.forEach((hand, index) => {
    const player = players[index];
    // A drop or a wrong show stands, even if its cards are still on the table.
    hand.holder = player && !player.left ? player.id : 0;
  });
}
