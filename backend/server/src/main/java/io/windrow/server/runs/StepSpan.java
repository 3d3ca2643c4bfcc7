package io.windrow.server.runs;

import io.windrow.engine.order.Position;
import io.windrow.engine.order.RunSteps;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One rank's shares of consecutive steps, sent in one response because a request costs as much as a small batch. */
final class StepSpan {
    /** In a request, the most steps wanted. In the response, the epoch, position and rows of each step sent. */
    static final String HEADER = "Windrow-Steps";

    /** More would look to the read-ahead like a trainer that has jumped. */
    private static final int MOST_STEPS = 8;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Share(Position start, long[] indices) {}

    private final List<Share> shares = new ArrayList<>();
    private int rows;

    /** Holds the first step, and those after it that are wanted, are in the run and fit in {@code mostRows}. */
    StepSpan(RunSteps steps, long first, int rank, int worldSize, int wanted, int mostRows) {
        long step = first;
        do {
            long[] indices = steps.indices(step, rank, worldSize);
            if (step > first && indices.length > mostRows - rows) {
                break;
            }
            rows += indices.length;
            shares.add(new Share(steps.start(step, rank, worldSize), indices));
        } while (shares.size() < Math.min(wanted, MOST_STEPS) && steps.has(++step));
    }

    int steps() {
        return shares.size();
    }

    Position start() {
        return shares.get(0).start();
    }

    long[] indices() {
        LongBuffer all = LongBuffer.allocate(rows);
        shares.forEach(share -> all.put(share.indices()));
        return all.array();
    }

    String header() {
        return shares.stream()
                .map(share -> share.start().epoch() + " " + share.start().offset() + " " + share.indices().length)
                .collect(Collectors.joining(","));
    }
}
