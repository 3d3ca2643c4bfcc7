package io.windrow.engine.version;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.media.Forecast;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.order.RunSteps;
import io.windrow.engine.order.Steps;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the ranks that are reading runs. It tells the frame cache what each will ask for, up to an
 * epoch ahead, and has their next few steps decoded. Nothing depends on it but speed.
 */
public final class ReadAhead implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReadAhead.class);
    private static final int MAX_FRAMES_PER_RUN = 1 << 15;
    /** A planned frame takes about 800 bytes of heap, so all of them together take at most a tenth of the heap. */
    private static final long MAX_FRAMES =
            Math.min(1 << 18, Runtime.getRuntime().maxMemory() / 8192);

    private static final int MAX_STEPS_DECODED = 8;
    /** Steps decoded ahead may fill one part in this many of the frame cache, since they push out frames that are already there. */
    private static final int CACHE_SHARE_DECODED = 8;
    /** A client that fetches on several threads asks for its steps up to this far out of order. */
    private static final int DISORDER = 16;

    private static final int STEPS_PER_TURN = 8;

    /** Once this many planned frames in a row were cached, planning rests until a frame has to be decoded. */
    private static final int CACHED_FRAMES_TO_REST = 1024;

    private final FrameReader frames;
    private final BatchWriter writer;
    private final ExecutorService planner = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new DaemonThreads("read-ahead"),
            new ThreadPoolExecutor.DiscardPolicy());
    private final Cache<Rank, Follower> followers = Caffeine.newBuilder()
            .maximumSize(4096)
            .expireAfterAccess(Duration.ofMinutes(2))
            .scheduler(Scheduler.systemScheduler())
            .<Rank, Follower>evictionListener(
                    (rank, follower, cause) -> planner.execute(Objects.requireNonNull(follower)::stop))
            .build();

    /** One of the readers that share a run. */
    public record Rank(String run, int rank, int worldSize) {}

    ReadAhead(FrameReader frames, BatchWriter writer) {
        this.frames = frames;
        this.writer = writer;
    }

    /** Gets the frame cache ready for a version that was just pinned, and is likely to be read soon. */
    public void prepare(Manifest version) {
        long sampleBytes = version.columns().stream()
                .filter(field -> field.role().equals("camera"))
                .mapToLong(field -> field.shape().stream()
                        .skip(1)
                        .mapToLong(length -> length)
                        .reduce(1, (a, b) -> a * b))
                .sum();
        frames.prepareFor((long) ((double) sampleBytes * (double) version.numSamples()));
    }

    /** Starts on a new run's first steps, while its trainer is still getting ready. It returns at once. */
    public void begin(String run, Supplier<Samples> version, Supplier<RunSteps> steps) {
        planner.execute(() -> {
            try {
                Samples samples = version.get();
                if (frames.cacheBytes() > 0 && samples.hasCameras() && steps.get() instanceof Steps even) {
                    prepare(samples.manifest());
                    // Ranks that ask first make this needless.
                    if (followers.asMap().keySet().stream()
                            .noneMatch(rank -> rank.run().equals(run))) {
                        followers
                                .get(new Rank(run, 0, 1), whole -> new Follower(whole, samples, even))
                                .queueTurn();
                    }
                }
            } catch (RuntimeException e) {
                LOG.debug("Cannot begin run {}", run, e);
            }
        });
    }

    /** Notes that a rank has asked for a step. It returns at once. */
    public void follow(Rank rank, Samples samples, Steps steps, long step) {
        follow(rank, samples, steps, step, 1);
    }

    /**
     * The same for a rank that shares its reads among replicas, and asks this one for every {@code stride}th step. A run
     * by token budget is not followed, since its steps differ in size.
     */
    public void follow(Rank rank, Samples samples, RunSteps steps, long step, int stride) {
        if (frames.cacheBytes() > 0 && samples.hasCameras() && steps instanceof Steps even) {
            // The run was begun before its ranks were known.
            Follower whole = rank.worldSize() > 1 ? followers.getIfPresent(new Rank(rank.run(), 0, 1)) : null;
            if (whole != null && whole.furthest.get() < 0 && followers.asMap().remove(whole.rank, whole)) {
                planner.execute(whole::stop);
            }
            followers.get(rank, unused -> new Follower(rank, samples, even)).reach(step, stride);
        }
    }

    @Override
    public void close() {
        planner.shutdownNow();
    }

    /** Plans the coming steps of one rank. Every method but {@link #reach} runs on the planner's thread. */
    private final class Follower {
        private final Rank rank;
        private final Samples samples;
        private final Steps steps;
        private final TreeMap<Long, Forecast> planned = new TreeMap<>();
        private final AtomicLong furthest = new AtomicLong(-1);
        private final AtomicBoolean queued = new AtomicBoolean();
        private volatile int askedStride = 1;
        private int stride = 1;
        private long position;
        private long framesPerStep = 1;
        private long bytesPerStep = 1;
        private long offersSeen;
        private long cachedInARow;
        private boolean stopped;

        Follower(Rank rank, Samples samples, Steps steps) {
            this.rank = rank;
            this.samples = samples;
            this.steps = steps;
        }

        void reach(long step, int everyNth) {
            askedStride = everyNth;
            furthest.updateAndGet(before -> step > before || step < before - DISORDER ? step : before);
            queueTurn();
        }

        private void queueTurn() {
            if (!queued.getAndSet(true)) {
                planner.execute(this::takeTurn);
            }
        }

        private void takeTurn() {
            queued.set(false);
            long reached = furthest.get();
            boolean offCourse = reached < position || askedStride != stride || (reached - position) % stride != 0;
            forget(offCourse ? planned : planned.headMap(reached - DISORDER));
            stride = askedStride;
            position = reached;
            long offers = frames.cacheOffers();
            cachedInARow = offCourse || offers != offersSeen ? 0 : cachedInARow;
            offersSeen = offers;
            try {
                if (!stopped && planSomeSteps()) {
                    queueTurn();
                }
                long depth = Math.min(
                        MAX_STEPS_DECODED, frames.cacheBytes() / CACHE_SHARE_DECODED / bytesPerStep / rank.worldSize());
                planned.subMap(position, false, position + depth * stride, true)
                        .values()
                        .forEach(Forecast::decodeSoon);
            } catch (RuntimeException e) {
                LOG.debug("Cannot read ahead of step {} of run {}", position, rank.run(), e);
            }
        }

        /** Whether there is more to plan. */
        private boolean planSomeSteps() {
            long share = Math.min(
                    MAX_FRAMES_PER_RUN / rank.worldSize(), MAX_FRAMES / Math.max(1, followers.estimatedSize()));
            long end = Objects.requireNonNullElse(steps.total(), Long.MAX_VALUE);
            for (int turn = 0; turn < STEPS_PER_TURN; turn++) {
                long step = Math.max(position, planned.isEmpty() ? position : planned.lastKey()) + stride;
                long ahead = (step - position) / stride;
                if (step >= end
                        || cachedInARow >= CACHED_FRAMES_TO_REST
                        || ahead > steps.samples() / steps.batchSize() + 1
                        || (ahead > 1 && ahead * framesPerStep > share)) {
                    return false;
                }
                BatchWriter.Frames needed =
                        writer.frames(samples.batch(steps.indices(step, rank.rank(), rank.worldSize())));
                framesPerStep = Math.max(framesPerStep, needed.requests().size());
                bytesPerStep = Math.max(bytesPerStep, needed.bytes());
                Forecast forecast = frames.expect(needed.requests(), ahead * framesPerStep * rank.worldSize());
                planned.put(step, forecast);
                cachedInARow =
                        forecast.isCached() ? cachedInARow + needed.requests().size() : 0;
            }
            return true;
        }

        void stop() {
            stopped = true;
            forget(planned);
        }

        private static void forget(Map<Long, Forecast> some) {
            some.values().forEach(Forecast::close);
            some.clear();
        }
    }
}
