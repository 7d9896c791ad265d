"""Discounted CFR+. A pass over the trees finds one player's values against the other's reach."""

cdef extern from "pythread.h":
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int signals) nogil

# What the player does in a pass.
cdef enum:
    TRAIN
    FOLLOW_AVERAGE
    RESPOND_BEST

cdef enum:
    TURN_CHUNKS = 12  # of river cards; a flop has one for each turn card
    CHECK_INTERVAL = 1 << 23  # hands at nodes between looks for Ctrl-C, or about 5 ms
    SPINS = 100_000  # looks for work before a thread sleeps

cdef const CfrKernel* AVX2_CFR = pulje_avx2_cfr()


cdef struct CfrPass:
    const CfrKernel* kernel
    int player, mode
    CfrStep step


# One thread's memory. The arrays are by depth.
cdef struct CfrWorker:
    CfrPass task
    float* reach[STREETS]
    float* values[STREETS]
    float* dealt_reach[STREETS]  # as lanes, for the rounds of the next street
    float* dealt_values[STREETS]
    float* scratch
    float* sums  # of the chunks
    bint is_main
    size_t work


# The cards after the root's street, which threads share in chunks. Each chunk has its own sum.
cdef struct CardQueue:
    CfrPass task
    RoundGroup* group
    float* reach
    float* sums


cdef inline float* aligned(float* memory) noexcept nogil:
    return <float*>((<size_t>memory + 63) // 64 * 64)


cdef inline const float* locked_strategy(const Board* board, const TreeNode* node) noexcept nogil:
    cdef const NodeLock* lock = board.locks
    while lock != NULL and lock.node != node:
        lock = lock.next
    return NULL if lock == NULL else lock.strategy


cdef void symmetrise(float* row, const uint16_t* lowest, int count, float* sums) noexcept nogil:
    """One card stood for all that equal it, so equal hands share what they got, and stay exactly equal."""
    cdef int i
    memset(sums, 0, 2 * count * sizeof(float))
    for i in range(count):
        sums[2 * lowest[i]] += row[i]
        sums[2 * lowest[i] + 1] += 1
    for i in range(count):
        row[i] = sums[2 * lowest[i]] / sums[2 * lowest[i] + 1]


@cython.final
cdef class PostflopGame(Arena):
    """Regrets and averages lie by street, player, board, sequence and hand. Saved solutions rely on that."""

    cdef BettingTree betting
    cdef BoardTree boards
    cdef readonly double cells  # in each of the two arrays
    cdef readonly int most_threads  # one for each chunk
    cdef size_t starts[STREETS][2]
    cdef uint16_t[::1] regret_view
    cdef const uint16_t[::1] average_view
    cdef uint16_t* regrets
    cdef uint16_t* averages
    cdef size_t lane_size, worker_size
    cdef CfrWorker main
    cdef object main_memory
    cdef int iteration
    cdef CardQueue queue
    cdef PyThread_type_lock queue_lock, never_free
    cdef volatile int unclaimed, unfinished, stopped
    cdef bint threaded

    def __cinit__(self, BettingTree betting not None, BoardTree boards not None):
        cdef int depth, player
        if betting.last != 5 - boards.boards.cards.count:
            raise ValueError("the betting is for other streets")
        self.betting, self.boards = betting, boards
        self.most_threads = min(boards.boards.children, TURN_CHUNKS if betting.last == 1 else 52)
        self.lane_size = LANES * (boards.widest + 1)
        self.worker_size = 2 * self.lane_size + 16
        for depth in range(betting.last + 1):
            self.worker_size += 2 * betting.most_rows[depth] * boards.widest + 2 * self.lane_size
            for player in range(2):
                self.starts[depth][player] = <size_t>min(self.cells, 1e18)
                self.cells += betting.size.sequences[depth][player] * boards.widths[depth][player]
        self.queue_lock, self.never_free = PyThread_allocate_lock(), PyThread_allocate_lock()
        if self.queue_lock == NULL or self.never_free == NULL:
            raise MemoryError
        PyThread_acquire_lock(self.never_free, NOWAIT_LOCK)

    def __dealloc__(self):
        if self.queue_lock != NULL:
            PyThread_free_lock(self.queue_lock)
        if self.never_free != NULL:
            PyThread_release_lock(self.never_free)
            PyThread_free_lock(self.never_free)

    def memory(self, int threads):
        floats = threads * self.worker_size + self.most_threads * self.lane_size
        node = sizeof(TreeNode) + 2 * sizeof(Terminals) // LANES
        return int(4 * (self.cells + floats) + self.boards.bytes + self.betting.size.nodes * node)

    def build(self, payoffs, const uint16_t[::1] averages not None):
        """Only a solve writes to the averages. They have a spare cell, so that they are never empty."""
        if averages.shape[0] != self.cells + 1 or self.averages != NULL:
            raise ValueError("the averages are for another tree")
        self.betting.build(payoffs)
        self.average_view, self.averages = averages, <uint16_t*>&averages[0]

    def lock(self, int index, int board_index, const float[:, ::1] strategy not None):
        cdef TreeNode* node = self.decision(index)
        cdef Board* board = self.boards.board_at(board_index, node.group.depth)
        cdef NodeLock* lock = <NodeLock*>self.allocate(sizeof(NodeLock))
        cdef int width = board.kernel.width[node.kind], action, i
        if strategy.shape[0] != node.children or strategy.shape[1] != COMBINATIONS:
            raise ValueError("the strategy is for another node")
        lock.node, lock.strategy = node, <float*>self.allocate(node.children * width * sizeof(float))
        for action in range(node.children):
            for i in range(board.count[node.kind]):
                lock.strategy[action * width + i] = strategy[action, board.combos[node.kind][i]]
        lock.next, board.locks = board.locks, lock

    cdef TreeNode* decision(self, int index) except NULL:
        if self.betting.node_at(index).kind >= CARD_NODE:
            raise IndexError("nobody acts at this node")
        return &self.betting.nodes[index]

    cdef object new_worker(self, CfrWorker* worker, bint is_main):
        """Returns the owner of its memory."""
        owner = np.empty(self.worker_size + is_main * self.most_threads * self.lane_size, np.float32)
        cdef float[::1] memory = owner
        cdef size_t depth, rows
        worker.task.kernel = AVX2_CFR if AVX2_CFR and active_kernel() else pulje_portable_cfr()
        worker.is_main, worker.work, worker.scratch = is_main, 0, aligned(&memory[0])
        worker.sums = worker.scratch + 2 * self.lane_size
        for depth in range(<size_t>self.betting.last + 1):
            rows = self.betting.most_rows[depth] * self.boards.widest
            worker.reach[depth], worker.values[depth] = worker.sums, worker.sums + rows
            worker.dealt_reach[depth] = worker.values[depth] + rows
            worker.dealt_values[depth] = worker.dealt_reach[depth] + self.lane_size
            worker.sums = worker.dealt_values[depth] + self.lane_size
        return owner

    cdef inline size_t cell_of(self, const TreeNode* node, const Board* board) noexcept nogil:
        cdef int player = node.kind, depth = node.group.depth
        cdef size_t sequence = node.group.sequences_before[player] + node.first_row - LANES
        cdef size_t earlier_boards = self.betting.sequences[depth][player] * board.before[player]
        return self.starts[depth][player] + earlier_boards + sequence * board.kernel.width[player]

    cdef inline size_t prepare(self, CfrPass* task, const TreeNode* node, const Board* board) noexcept nogil:
        """Returns the node's first cell."""
        cdef size_t cell = self.cell_of(node, board)
        cdef bint has_next = board.child == NULL and board + 1 < self.boards.boards + self.boards.board_count
        task.step.ahead = self.cell_of(node, board + 1) - cell if has_next else 0
        return cell

    cdef void split(self, CfrPass* task, TreeNode* node, const Board* board, float* reach) noexcept nogil:
        """Passes the actor's reach on to each action."""
        cdef const float* lock = locked_strategy(board, node)
        cdef size_t cell = self.prepare(task, node, board)
        cdef size_t width = board.kernel.width[node.kind], i
        cdef float* parent = reach + node.row[node.kind] * width
        cdef float* rows = reach + node.first_row * width
        if lock != NULL:
            for i in range(node.children * width):
                rows[i] = parent[i % width] * lock[i]
        elif task.mode == TRAIN:
            task.kernel.split_reach(
                node.children, width, self.regrets + cell, self.averages + cell, &task.step, parent, rows
            )
        else:
            task.kernel.split_reach(node.children, width, self.averages + cell, NULL, NULL, parent, rows)

    cdef void join(self, CfrPass* task, TreeNode* node, const Board* board, float* values) noexcept nogil:
        """Adds the value of the actor's choice to the sequence that led here."""
        cdef const float* lock = locked_strategy(board, node)
        cdef size_t cell = self.prepare(task, node, board)
        cdef size_t width = board.kernel.width[node.kind], i
        cdef float* parent = values + node.row[node.kind] * width
        cdef float* rows = values + node.first_row * width
        if lock != NULL:
            for i in range(node.children * width):
                parent[i % width] += rows[i] * lock[i]
        elif task.mode == TRAIN:
            task.kernel.add_value(node.children, width, self.regrets + cell, &task.step, rows, parent)
        elif task.mode == FOLLOW_AVERAGE:
            task.kernel.add_value(node.children, width, self.averages + cell, NULL, rows, parent)
        else:
            task.kernel.add_best(node.children, width, rows, parent)

    cdef int visit(self, CfrWorker* worker, RoundGroup* group, const Board* board, int first) except -1 nogil:
        """From the opponent's reach at the start of each round to the player's values there."""
        cdef int own = worker.task.player, other = 1 - own, i
        cdef size_t width = board.kernel.width[own]
        cdef const Terminals* ends = group.terminals[own]
        cdef float* reach = worker.reach[group.depth]
        cdef float* values = worker.values[group.depth]
        cdef RoundGroup* child = group.child
        cdef TreeNode* node
        for i in range(first, group.end):
            node = &self.betting.nodes[i]
            if node.kind == other:
                self.split(&worker.task, node, board, reach)
        memset(values, 0, group.rows[own] * width * sizeof(float))
        for i in range(group.batches):
            worker.task.kernel.add_payoffs(&ends[i], &board.kernel, own, reach, values, worker.scratch)
        while child != NULL:
            self.deal(worker, child, board)
            child = child.sibling
        for i in range(group.rows[own] if board.lowest[own] != NULL else 0):
            symmetrise(values + i * width, board.lowest[own], board.count[own], worker.scratch)
        for i in range(group.end - 1, first - 1, -1):
            node = &self.betting.nodes[i]
            if node.kind == own:
                self.join(&worker.task, node, board, values)
        worker.work += (group.end - first) * width
        if worker.is_main and worker.work > CHECK_INTERVAL:
            worker.work = 0
            with gil:
                PyErr_CheckSignals()
        return 0

    cdef int deal(self, CfrWorker* worker, RoundGroup* group, const Board* board) except -1 nogil:
        """Adds the values of the next street's `group`, over all cards, to the rows that lead to it."""
        cdef int own = worker.task.player, other = 1 - own, depth = group.depth - 1, lane
        cdef size_t width = board.kernel.width[own], rivals = board.kernel.width[other]
        cdef float* reach = worker.dealt_reach[depth]
        cdef float* values = worker.dealt_values[depth]
        cdef float* rows[LANES]
        for lane in range(LANES):
            rows[lane] = worker.reach[depth] + group.entries[other][lane] * rivals
        memset(reach, 0, self.lane_size * sizeof(float))
        worker.task.kernel.add_to_lanes(rows, <int>rivals, IN_ORDER, 1, reach)
        if board == self.boards.boards:
            self.share_cards(worker, group, reach, values)
        else:
            self.visit_cards(worker, group, board.child, board.children, reach, values)
        for lane in range(LANES):
            rows[lane] = worker.values[depth] + group.entries[own][lane] * width
        worker.task.kernel.add_to_rows(values, <int>width, IN_ORDER, group.rounds, rows)
        return 0

    cdef int visit_cards(
        self, CfrWorker* worker, RoundGroup* group, Board* boards, int count, float* reach, float* values
    ) except -1 nogil:
        cdef int own = worker.task.player, other = 1 - own, i, lane, width, rivals
        cdef float* rows[LANES]
        memset(values, 0, self.lane_size * sizeof(float))
        for i in range(count):
            if self.stopped:
                break
            width, rivals = boards[i].kernel.width[own], boards[i].kernel.width[other]
            for lane in range(LANES):
                rows[lane] = worker.reach[group.depth] + lane * rivals
            memset(rows[0], 0, group.rounds * rivals * sizeof(float))
            worker.task.kernel.add_to_rows(reach, rivals, boards[i].parents[other], group.rounds, rows)
            self.visit(worker, group, &boards[i], group.first)
            for lane in range(LANES):
                rows[lane] = worker.values[group.depth] + lane * width
            worker.task.kernel.add_to_lanes(rows, width, boards[i].parents[own], boards[i].odds, values)
        return 0

    cdef int visit_chunk(self, CfrWorker* worker, const CardQueue* queue, int chunk) except -1 nogil:
        cdef Board* root = self.boards.boards
        cdef int start = chunk * root.children // self.most_threads
        cdef int stop = (chunk + 1) * root.children // self.most_threads
        cdef float* values = queue.sums + chunk * self.lane_size
        return self.visit_cards(worker, queue.group, root.child + start, stop - start, queue.reach, values)

    cdef int share_cards(
        self, CfrWorker* worker, RoundGroup* group, float* reach, float* values
    ) except -1 nogil:
        """The chunks and the order of their sum are fixed, so the threads do not change the result."""
        cdef int chunks = self.most_threads
        cdef CardQueue queue = CardQueue(worker.task, group, reach, worker.sums)
        cdef size_t i, size = self.lane_size
        cdef int chunk, waited = 0
        if self.threaded:
            PyThread_acquire_lock(self.queue_lock, WAIT_LOCK)
            self.queue, self.unclaimed, self.unfinished = queue, chunks, chunks
            PyThread_release_lock(self.queue_lock)
            while self.take_chunk(worker):
                pass
            while self.unfinished:
                waited = self.wait(waited)
                if waited == SPINS:
                    with gil:
                        PyErr_CheckSignals()
            self.take_chunk(worker)  # its lock makes the other threads' sums visible
        for chunk in range(0 if self.threaded else chunks):
            self.visit_chunk(worker, &queue, chunk)
        memset(values, 0, size * sizeof(float))
        for chunk in range(chunks):
            for i in range(size):
                values[i] += queue.sums[chunk * size + i]
        return 0

    cdef bint take_chunk(self, CfrWorker* worker) except -1 nogil:
        """Does one, if there is one."""
        PyThread_acquire_lock(self.queue_lock, WAIT_LOCK)
        cdef CardQueue queue = self.queue
        cdef int left = self.unclaimed
        self.unclaimed = max(left - 1, 0)
        PyThread_release_lock(self.queue_lock)
        if left:
            worker.task = queue.task
            self.visit_chunk(worker, &queue, self.most_threads - left)
            PyThread_acquire_lock(self.queue_lock, WAIT_LOCK)
            self.unfinished -= 1
            PyThread_release_lock(self.queue_lock)
        return left > 0

    cdef inline int wait(self, int waited) noexcept nogil:
        """A pass on the turn is over before a sleeping thread would wake, so a short wait is a busy one."""
        if waited == SPINS:
            PyThread_acquire_lock_timed(self.never_free, 50, 0)
        return min(waited + 1, SPINS)

    def serve(self, number):
        """What each of the other threads runs, until `stop`."""
        cdef CfrWorker worker
        cdef int waited = 0
        _memory = self.new_worker(&worker, False)
        with nogil:
            while not self.stopped:
                waited = 0 if self.unclaimed and self.take_chunk(&worker) else self.wait(waited)

    def start(self, bint threaded):
        self.regret_view = np.zeros(self.average_view.shape[0], np.uint16)
        self.regrets, self.main_memory = &self.regret_view[0], self.new_worker(&self.main, True)
        self.threaded = threaded

    def stop(self):
        self.stopped = True

    def finish(self):
        """Once the other threads have ended. It frees what only solving needs."""
        self.regrets, self.regret_view, self.main_memory = NULL, None, None
        self.stopped = self.threaded = False

    cdef double root_value(self, int player, int mode) except? -1 nogil:
        cdef const Board* root = self.boards.boards
        cdef double value = 0
        cdef int i
        if self.regrets == NULL:
            raise RuntimeError("the solve has not started")
        self.main.task.player, self.main.task.mode = player, mode
        for i in range(root.kernel.width[1 - player]):
            self.main.reach[0][i] = 1
        self.visit(&self.main, self.betting.nodes.group, root, 0)
        for i in range(root.count[player] if mode != TRAIN else 0):
            value += <double>root.kernel.hands[player][i].weight * self.main.values[0][i]
        return value / self.boards.compatible

    def train(self, int iterations):
        cdef CfrStep* step = &self.main.task.step
        cdef double t, recency
        with nogil:
            for _ in range(iterations):
                t = self.iteration
                step.discount = <float>(t * t / (t * t + 8))
                # The average weighs the iterations as t**6 at first and as t**2 in the end.
                recency = 3 + 800 / (t + 200)
                step.share = <float>(recency / (t + recency))
                self.iteration += 1
                step.dither = <uint32_t>self.iteration * 2531 % 4096  # the golden ratio spreads them evenly
                self.root_value(0, TRAIN)
                self.root_value(1, TRAIN)

    def value(self, bint player, bint best):
        """Against the opponent's average strategy: that of the player's own, or of the best response."""
        cdef double value
        with nogil:
            value = self.root_value(player, RESPOND_BEST if best else FOLLOW_AVERAGE)
        return value

    def rows(self, int index, int board_index, const double[::1] reach=None):
        """By action and combination: the strategy, or given the opponent's reach, the values against it."""
        cdef TreeNode* node = self.decision(index)
        cdef int depth = node.group.depth, own = node.kind, other = 1 - own, action, i
        cdef Board* board = self.boards.board_at(board_index, depth)
        cdef size_t width = board.kernel.width[own], rivals = board.kernel.width[other]
        cdef CfrWorker worker
        _memory = self.new_worker(&worker, True)
        cdef float* rows = worker.values[depth]
        worker.task.player, worker.task.mode = own, FOLLOW_AVERAGE
        if reach is None:
            for i in range(<int>width):
                rows[node.row[own] * width + i] = 1
            self.split(&worker.task, node, board, rows)
        elif reach.shape[0] == COMBINATIONS:
            memset(worker.reach[depth], 0, node.group.rows[other] * rivals * sizeof(float))
            for i in range(board.count[other]):
                worker.reach[depth][node.row[other] * rivals + i] = <float>reach[board.combos[other][i]]
            with nogil:
                self.visit(&worker, node.group, board, index)
        result = np.zeros((node.children, COMBINATIONS), np.float32)
        cdef float[:, ::1] view = result
        for action in range(node.children):
            for i in range(board.count[own]):
                view[action, board.combos[own][i]] = rows[(node.first_row + action) * width + i]
        return result
