"""The betting of a postflop spot, without its cards. The engine decides what is legal, and sizes the bets.

A row is a sequence of one player's actions on one street. Each street's rounds are taken eight at a time, and
the first eight rows of such a group stand for their starts.
"""

cdef enum:
    STREETS = 3
    MOST_SIZES = 32  # in one list
    MOST_ACTIONS = MOST_SIZES + 3
    MOST_BETS = 100  # on one street
    MOST_NODES = 2_000_000  # counting once each round that starts with the same pot on the same street

# The kinds of node, after the two players' decisions.
cdef enum:
    CARD_NODE = 2
    FOLD_NODE
    SHOWDOWN_NODE

MAX_SIZES = MOST_SIZES
cdef object HEADS_UP = Rules(blinds=(1, 1))  # so the smallest bet is one chip


cdef struct TreeNode:
    int kind
    int children, child  # how many, and the first
    int row[2]  # each player's sequence so far
    int first_row  # of the actions
    int action  # that led here
    int64_t total  # of that action
    int64_t paid[2]  # since the root
    RoundGroup* group


cdef struct RoundGroup:
    int depth  # the cards dealt since the root
    int rounds
    int first, end  # its nodes, each after its parent
    int rows[2]
    size_t sequences_before[2]  # on this street
    int entries[2][LANES]  # the parent group's rows that lead to each round
    Terminals* terminals[2]
    int batches
    RoundGroup* child  # the first on the next street
    RoundGroup* sibling


cdef struct TreeSize:
    double nodes
    double sequences[STREETS][2]


@cython.final
cdef class BettingTree(Arena):
    """Making one only counts its nodes. `sizes` has the bets and the raises, each by player and street."""

    cdef CompiledRules rules
    cdef Ratio sizes[2][STREETS][2][MOST_SIZES]
    cdef int size_counts[2][STREETS][2]
    cdef int64_t pot, stack
    cdef int last, most_raises, visited, node_count
    cdef bint all_in
    cdef dict counted
    cdef TreeSize size
    cdef size_t most_rows[STREETS]  # of a player in a group
    cdef size_t sequences[STREETS][2]  # built so far
    cdef TreeNode* nodes

    def __cinit__(self, int64_t pot, int64_t stack, int last, sizes, bint all_in, int most_raises):
        cdef int player, depth, is_raise, i
        if not (0 < pot <= MAX_CHIPS and 0 <= stack <= MAX_CHIPS and 0 <= last < STREETS):
            raise ValueError("the spot is outside its limits")
        self.rules = compile_rules(HEADS_UP, 2)
        self.pot, self.stack, self.last, self.all_in, self.most_raises = pot, stack, last, all_in, most_raises
        for player, depth, is_raise in product(range(2), range(last + 1), range(2)):
            shares = sizes[is_raise][player][STREETS - 1 - last + depth][:MOST_SIZES]
            self.size_counts[player][depth][is_raise] = <int>len(shares)
            for i, (whole, part, parts) in enumerate(shares):
                self.sizes[player][depth][is_raise][i] = Ratio(whole, part, parts)
        self.counted = {}
        self.size = self.count_round(0, 0)[0]
        for depth in range(last + 1):
            sequences = max(self.size.sequences[depth][0], self.size.sequences[depth][1])
            self.most_rows[depth] = <size_t>min(self.most_rows[depth], LANES + sequences)

    cdef void open_round(self, PlayState* t, int64_t paid) noexcept:
        memset(t, 0, sizeof(PlayState))
        t.setup, t.street, t.pot = &self.rules.setup, 1, self.pot + 2 * paid
        t.stacks[0] = t.stacks[1] = self.stack - paid
        t.live, t.active = 3, 3 if paid < self.stack else 0
        open_betting(t)

    cdef int list_actions(self, const PlayState* t, int depth, int bets, Action* actions) except -1:
        cdef int64_t least = 0, most = 0, total
        cdef const Ratio* shares = self.sizes[t.actor][depth][bets > 0]
        cdef int count = 1, i, sizes = self.size_counts[t.actor][depth][bets > 0]
        actions[0].kind, actions[0].amount = FOLD if bets else CHECK, 0
        if bets:
            actions[1].kind, actions[1].amount, count = CALL, 0, 2
        if bets > self.most_raises or raise_bounds(t, &least, &most):
            return count
        for i in range(sizes + self.all_in):  # the sizes ascend
            total = raise_total(t, &shares[i], least, most) if i < sizes else most
            if total > actions[count - 1].amount:
                actions[count].kind, actions[count].amount = RAISE, total
                count += 1
        if bets == MOST_BETS and count > 2:
            raise OptionError(f"these sizes allow over {MOST_BETS} raises on a street; give max_raises")
        return count

    cdef TreeSize* count_round(self, int depth, int64_t paid) except NULL:
        cdef PlayState t
        cdef TreeSize* size = <TreeSize*><size_t>self.counted.get(STREETS * paid + depth, 0)
        if size == NULL:
            size = <TreeSize*>self.allocate(sizeof(TreeSize))
            self.counted[STREETS * paid + depth] = <size_t>size
            self.open_round(&t, paid)
            self.count(&t, depth, 0, size)
            rows = LANES * (1 + <size_t>max(size.sequences[depth][0], size.sequences[depth][1]))
            self.most_rows[depth] = max(self.most_rows[depth], rows)
        return size

    cdef int count(self, const PlayState* t, int depth, int bets, TreeSize* size) except -1:
        cdef Action actions[MOST_ACTIONS]
        cdef PlayState after
        cdef TreeSize* later
        cdef int i, count
        size.nodes += 1
        self.visited += 1
        if self.visited > MOST_NODES:
            raise OptionError(
                f"the tree is too large for memory, with over {MOST_NODES:,} nodes before any card is dealt; "
                "give fewer sizes, or max_raises"
            )
        if t.phase == BETTING:
            count = self.list_actions(t, depth, bets, actions)
            size.sequences[depth][t.actor] += count
            for i in range(count):
                after = t[0]
                act(&after, NULL, actions[i].kind, actions[i].amount)
                self.count(&after, depth, bets + (actions[i].kind == RAISE), size)
        elif t.phase == ROUND_OVER and depth < self.last:
            later = self.count_round(depth + 1, self.stack - t.stacks[0])
            size.nodes += later.nodes
            for i in range(2 * STREETS):
                size.sequences[i // 2][i % 2] += later.sequences[i // 2][i % 2]
        return 0

    cdef int build(self, payoffs) except -1:
        self.nodes = <TreeNode*>self.allocate(<size_t>self.size.nodes * sizeof(TreeNode))
        self.add_group(0, [None], payoffs, {})
        return 0

    cdef RoundGroup* add_group(self, int depth, list parents, payoffs, dict known) except NULL:
        cdef RoundGroup* group = <RoundGroup*>self.allocate(sizeof(RoundGroup))
        cdef RoundGroup** link = &group.child
        cdef TreeNode* parent
        cdef PlayState t
        cdef int lane, player
        cdef list cards = [], folds = [], showdowns = []
        group.depth, group.rounds, group.first = depth, <int>len(parents), self.node_count
        group.rows[0] = group.rows[1] = LANES
        self.node_count += group.rounds
        for lane in range(group.rounds):
            self.nodes[group.first + lane].row[0] = self.nodes[group.first + lane].row[1] = lane
            parent = &self.nodes[<int>parents[lane] if depth else 0]
            if depth:
                parent.child = group.first + lane
                group.entries[0][lane], group.entries[1][lane] = parent.row[0], parent.row[1]
            self.open_round(&t, parent.paid[0])
            self.add_node(group, group.first + lane, &t, 0, (cards, folds, showdowns))
        group.end = self.node_count
        for player in range(2):
            group.sequences_before[player] = self.sequences[depth][player]
            self.sequences[depth][player] += group.rows[player] - LANES
        self.add_terminals(group, showdowns + folds, payoffs, known)
        for lane in range(0, len(cards), LANES):
            link[0] = self.add_group(depth + 1, cards[lane:lane + LANES], payoffs, known)
            link = &link[0].sibling
        return group

    cdef int add_node(self, RoundGroup* group, int index, const PlayState* t, int bets, tuple ends) except -1:
        cdef Action actions[MOST_ACTIONS]
        cdef PlayState after
        cdef TreeNode* node = &self.nodes[index]
        cdef TreeNode* child
        cdef int i
        node.group, node.paid[0], node.paid[1] = group, self.stack - t.stacks[0], self.stack - t.stacks[1]
        if t.phase != BETTING:
            node.kind = FOLD_NODE if t.phase != ROUND_OVER else CARD_NODE
            if node.kind == CARD_NODE and group.depth == self.last:
                node.kind = SHOWDOWN_NODE
            ends[node.kind - CARD_NODE].append(index)
            return 0
        node.kind, node.children = t.actor, self.list_actions(t, group.depth, bets, actions)
        node.child, node.first_row = self.node_count, group.rows[t.actor]
        self.node_count += node.children
        group.rows[t.actor] += node.children
        for i in range(node.children):
            child = &self.nodes[node.child + i]
            child.action, child.total = actions[i].kind, actions[i].amount
            child.row[t.actor], child.row[1 - t.actor] = node.first_row + i, node.row[1 - t.actor]
            after = t[0]
            act(&after, NULL, actions[i].kind, actions[i].amount)
            self.add_node(group, node.child + i, &after, bets + (actions[i].kind == RAISE), ends)
        return 0

    cdef int add_terminals(self, RoundGroup* group, list ends, payoffs, dict known) except -1:
        """`payoffs(paid)` gives what each player gets for a win, a tie and a loss."""
        cdef TreeNode* node
        cdef Terminals* batch
        cdef double win, tie, loss
        cdef int i, player, lane
        group.batches = <int>(len(ends) + LANES - 1) // LANES
        for player in range(2):
            group.terminals[player] = <Terminals*>self.allocate(group.batches * sizeof(Terminals))
            for i in range(len(ends)):
                node, batch, lane = &self.nodes[<int>ends[i]], &group.terminals[player][i // LANES], i % LANES
                paid = min(node.paid[0], node.paid[1])
                if paid not in known:
                    known[paid] = payoffs(paid)
                win, tie, loss = known[paid][player]
                batch.lanes, batch.all[lane] = lane + 1, <float>loss
                batch.value_row[lane], batch.reach_row[lane] = node.row[player], node.row[1 - player]
                if node.kind == SHOWDOWN_NODE:
                    batch.has_showdown = True
                    batch.below[lane], batch.up_to[lane] = <float>(win - tie), <float>(tie - loss)
                elif node.paid[player] > node.paid[1 - player]:
                    batch.all[lane] = <float>win
        return 0

    cdef TreeNode* node_at(self, int index) except NULL:
        if not 0 <= index < self.node_count:
            raise IndexError("the tree has no such node")
        return &self.nodes[index]

    def describe(self, int index):
        """A node's player or None, whether a card comes, what each has paid, its actions and first child."""
        cdef TreeNode* node = self.node_at(index)
        cdef TreeNode* child
        actions = []
        for child in self.nodes[node.child:node.child + node.children]:
            if child.action == RAISE:
                actions.append(f"{'bet' if node.paid[0] == node.paid[1] else 'raise'} {child.total}")
            else:
                actions.append({FOLD: "fold", CHECK: "check", CALL: "call"}[child.action])
        player = node.kind if node.kind < CARD_NODE else None
        return player, node.kind == CARD_NODE, (node.paid[0], node.paid[1]), tuple(actions), node.child
