package io.windrow.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.ServerTest;
import io.windrow.server.jobs.ScriptedJobs.Script;
import io.windrow.server.startup.Home;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

@Timeout(120)
class JobsTest extends ServerTest {
    private static final JdbcClient database = bean(JdbcClient.class);

    private final Jobs jobs = bean(Jobs.class);
    private final ScriptedJobs scripted = bean(ScriptedJobs.class);
    private final CountDownLatch started = new CountDownLatch(1);
    private final CountDownLatch proceed = new CountDownLatch(1);

    @BeforeAll
    static void createTable() {
        database.sql("create table job_effect (job uuid, attempt integer)").update();
    }

    @AfterEach
    void freeWorkers() {
        proceed.countDown();
    }

    private UUID submit(Script script) {
        return jobs.submit(scripted, scripted.register(script)).id();
    }

    /** Returns once the job runs; it goes on to the script when the test lets it. */
    private UUID submitPaused(Script script) throws InterruptedException {
        UUID id = submit(job -> {
            started.countDown();
            proceed.await();
            return script.run(job);
        });
        started.await();
        return id;
    }

    private UUID submitAsRunningOn(UUID server, String leaseLeft, int crashes, Script script) {
        return bean(TransactionTemplate.class).execute(transaction -> {
            UUID id = submit(script);
            database.sql("update job set state = 'running', attempt = 1, server = ?,"
                            + " lease_until = now() + ?::interval, crashes = ? where id = ?")
                    .params(server, leaseLeft, crashes, id)
                    .update();
            return id;
        });
    }

    private static JsonNode awaitEnd(UUID id, String state) {
        JsonNode job = api.awaitJob(id.toString());
        assertThat(job.path("state").asString()).as(job.toString()).isEqualTo(state);
        return job;
    }

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(1)).until(condition);
    }

    private static JsonNode cancel(UUID id) {
        return api.post("/jobs/" + id + "/cancel", null).json();
    }

    private static Object commitEffect(JobContext job) {
        return job.commit(() -> {
            database.sql("insert into job_effect values (?, ?)")
                    .params(job.id(), job.attempt())
                    .update();
            return Map.of("attempt", job.attempt());
        });
    }

    private static Integer[] effects(UUID id) {
        return database.sql("select attempt from job_effect where job = ?")
                .param(id)
                .query(Integer.class)
                .list()
                .toArray(Integer[]::new);
    }

    private static Object runUntilStopped(JobContext job) throws InterruptedException {
        while (true) {
            job.progress().checkCancelled();
            Thread.sleep(5);
        }
    }

    @Test
    void jobIsTriedAgainAfterAStoreFailsAndKeepsItsLastError() {
        Function<Integer, Script> failingUntil = attempt -> job -> {
            if (job.attempt() < attempt) {
                throw new IOException("the store is away");
            }
            return commitEffect(job);
        };
        UUID recovers = submit(failingUntil.apply(2));
        UUID fails = submit(failingUntil.apply(4));

        assertThat(awaitEnd(recovers, "succeeded").at("/result/attempt").asInt())
                .isEqualTo(2);
        assertThat(awaitEnd(fails, "failed").at("/error/detail").asString()).contains("the store is away");
    }

    @Test
    void finishedJobShowsItsResultProgressAndWarnings() {
        UUID id = submit(job -> {
            job.progress().report(3, 3, "rows");
            for (int row = 0; row < Attempt.MOST_WARNINGS + 7; row++) {
                job.progress().warn("ODD", "A row is odd.");
            }
            return commitEffect(job);
        });

        JsonNode job = awaitEnd(id, "succeeded");
        assertThat(job.at("/result/attempt").asInt()).isEqualTo(1);
        assertThat(job.path("progress")).hasToString("{\"done\":3,\"total\":3,\"unit\":\"rows\"}");
        assertThat(job.path("warnings").size()).isEqualTo(Attempt.MOST_WARNINGS + 1);
        assertThat(job.path("warnings").get(Attempt.MOST_WARNINGS).toString()).contains("7 more");
        assertThat(effects(id)).containsExactly(1);
    }

    @Test
    void runningJobShowsProgressAndAWaitEndsWithItsState() {
        UUID id = submit(job -> {
            job.progress().report(1, 2, "files");
            proceed.await();
            return Map.of();
        });

        eventually(() -> jobs.get(id).progress().done() == 1);
        assertThat(api.get("/jobs/" + id + "?wait=0.05").json().path("state").asString())
                .isEqualTo("running");
        assertThat(jobs.isLive(id, 1)).isTrue();
        proceed.countDown();
        awaitEnd(id, "succeeded");
        assertThat(jobs.isLive(id, 1)).isFalse();
    }

    @Test
    void failureIsStoredAsAProblemEvenWithANulInIt() {
        UUID id = submit(job -> {
            throw new IllegalStateException(new WindrowException(ErrorCode.INVALID_DATA, "Group 'a\0' has a gap."));
        });

        JsonNode error = awaitEnd(id, "failed").path("error");
        assertThat(error.path("status").asInt()).isEqualTo(422);
        assertThat(error.path("detail").asString()).isEqualTo("Group 'a\0' has a gap.");
    }

    @Test
    void cancelStopsARunningJob() throws Exception {
        UUID id = submitPaused(JobsTest::runUntilStopped);
        proceed.countDown();
        cancel(id);

        assertThat(awaitEnd(id, "cancelled").at("/error/code").asString()).isEqualTo("CANCELLED");
    }

    @Test
    void cancelThroughAnotherServerStopsARunningJob() throws Exception {
        UUID id = submitPaused(JobsTest::runUntilStopped);
        proceed.countDown();
        bean(JobStore.class).requestCancel(id);

        awaitEnd(id, "cancelled");
    }

    @Test
    void cancelledJobCannotCommit() throws Exception {
        UUID id = submitPaused(JobsTest::commitEffect);
        cancel(id);
        proceed.countDown();

        awaitEnd(id, "cancelled");
        assertThat(effects(id)).isEmpty();
    }

    @Test
    void jobThatFinishesItsWorkSucceedsDespiteALateCancel() throws Exception {
        UUID id = submitPaused(job -> Map.of());
        cancel(id);
        proceed.countDown();

        awaitEnd(id, "succeeded");
        assertThat(cancel(id).path("state").asString()).isEqualTo("succeeded");
    }

    @Test
    void jobWaitsForAFreeWorkerAndCanBeCancelledMeanwhile() throws Exception {
        UUID first = submitPaused(job -> Map.of());
        UUID second = submitPaused(job -> Map.of());
        UUID cancelled = submit(JobsTest::commitEffect);
        UUID last = submit(JobsTest::commitEffect);

        assertThat(cancel(cancelled).path("state").asString()).isEqualTo("cancelled");
        assertThat(jobs.get(last).state()).isEqualTo(Job.State.QUEUED);
        proceed.countDown();
        for (UUID id : new UUID[] {first, second, last}) {
            awaitEnd(id, "succeeded");
        }
        assertThat(effects(cancelled)).isEmpty();
    }

    @Test
    void attemptThatWasTakenOverCannotCommit() throws Exception {
        CompletableFuture<Throwable> refusal = new CompletableFuture<>();
        UUID id = submitPaused(job -> {
            try {
                return commitEffect(job);
            } catch (WindrowException e) {
                refusal.complete(e);
                throw e;
            }
        });
        database.sql("update job set attempt = 2, lease_until = now() - interval '1s' where id = ?")
                .param(id)
                .update();
        assertThat(jobs.isLive(id, 1)).isFalse();
        proceed.countDown();

        assertThat(refusal.get()).hasMessageContaining("cancelled");
        awaitEnd(id, "succeeded");
        assertThat(effects(id)).containsExactly(3);
    }

    @Test
    void restartTakesOverItsOwnJobsAtOnceAndLeavesOtherServersAlone() {
        UUID others = submitAsRunningOn(UUID.randomUUID(), "1 hour", 0, JobsTest::commitEffect);
        UUID own = submitAsRunningOn(bean(Home.class).serverId(), "1 hour", 0, JobsTest::commitEffect);
        bean(JobStore.class).expireLeasesOf(bean(Home.class).serverId());

        assertThat(awaitEnd(own, "succeeded").at("/result/attempt").asInt()).isEqualTo(2);
        assertThat(jobs.isLive(others, 1)).isTrue();
    }

    @Test
    void jobThatKeepsKillingItsServerFails() {
        UUID id = submitAsRunningOn(UUID.randomUUID(), "-1 second", 2, JobsTest::commitEffect);

        assertThat(awaitEnd(id, "failed").at("/error/detail").asString()).contains("died 3 times");
        assertThat(effects(id)).isEmpty();
    }

    @Test
    void listShowsTheNewestFirst() {
        UUID older = submit(job -> Map.of());
        UUID newer = submit(job -> Map.of());

        JsonNode page = api.get("/jobs?limit=1").json();
        assertThat(page.at("/items/0/id").asString()).isEqualTo(newer.toString());
        assertThat(page.at("/items/0/title").asString()).isEqualTo("Run a script");
        JsonNode next =
                api.get("/jobs?limit=1&cursor=" + page.path("next").asString()).json();
        assertThat(next.at("/items/0/id").asString()).isEqualTo(older.toString());
    }
}
