package io.windrow.server.jobs;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** A job type that does whatever a test tells it to. */
@Component
class ScriptedJobs implements JobHandler<ScriptedJobs.Input> {
    record Input(UUID script) {}

    interface Script {
        Object run(JobContext job) throws Exception;
    }

    private final Map<UUID, Script> scripts = new ConcurrentHashMap<>();

    Input register(Script script) {
        UUID id = UUID.randomUUID();
        scripts.put(id, script);
        return new Input(id);
    }

    @Override
    public String type() {
        return "scripted";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return "Run a script";
    }

    @Override
    public Object run(Input input, JobContext job) throws Exception {
        return scripts.get(input.script()).run(job);
    }
}
