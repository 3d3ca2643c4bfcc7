package io.windrow.server.datasets;

import io.windrow.engine.curation.CurationChange;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Stores which groups curators have seen and kept. These marks change no sample, so they create no revision. */
@Component
public class KeptGroups {
    private static final int LONGEST_KEY = 500;

    private final KeptGroupRepository repository;

    KeptGroups(KeptGroupRepository repository) {
        this.repository = repository;
    }

    public List<JsonNode> of(Dataset dataset) {
        String keys = String.join(",", repository.findKeys(dataset.id()));
        return JsonMapper.shared().readTree("[" + keys + "]").valueStream().toList();
    }

    /** Returns whether any mark changed. */
    boolean change(Dataset dataset, List<JsonNode> removed, List<JsonNode> added) {
        return repository.unmark(dataset.id(), spellings(removed)) + repository.mark(dataset.id(), spellings(added))
                > 0;
    }

    private static String[] spellings(List<JsonNode> groups) {
        String[] spellings = groups.stream().map(CurationChange::spelling).toArray(String[]::new);
        for (String spelling : spellings) {
            if (spelling.length() > LONGEST_KEY) {
                throw WindrowException.field(
                        ErrorCode.INVALID_REQUEST,
                        "/keep",
                        "keep has the group %s. Give keys of up to %d characters."
                                .formatted(Wording.brief(spelling), LONGEST_KEY));
            }
        }
        return spellings;
    }
}
