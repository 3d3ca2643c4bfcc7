package io.windrow.engine.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Warnings that may apply to any number of episodes or files. Each names the first few, and counts the rest. */
public final class Remarks {
    private static final int MOST_NAMED = 3;

    private final Map<Remark, List<String>> examples = new LinkedHashMap<>();
    private final Map<Remark, Long> counts = new HashMap<>();

    private record Remark(String code, String sentence) {}

    /** All remarks of one sentence, in a form that can travel between processes. */
    public record Tally(String code, String sentence, List<String> examples, long count) {}

    public List<Tally> tallies() {
        return examples.entrySet().stream()
                .map(each -> new Tally(
                        each.getKey().code(),
                        each.getKey().sentence(),
                        each.getValue(),
                        counts.getOrDefault(each.getKey(), 0L)))
                .toList();
    }

    public void add(Tally tally) {
        tally.examples().forEach(example -> add(tally.code(), tally.sentence(), example));
        counts.merge(
                new Remark(tally.code(), tally.sentence()),
                tally.count() - tally.examples().size(),
                Long::sum);
    }

    public void add(String code, String sentence, String example) {
        Remark remark = new Remark(code, sentence);
        if (counts.merge(remark, 1L, Long::sum) <= MOST_NAMED) {
            examples.computeIfAbsent(remark, unused -> new ArrayList<>()).add(example);
        }
    }

    public void forEach(BiConsumer<String, String> codeAndText) {
        examples.forEach((remark, named) -> {
            long more = counts.getOrDefault(remark, 0L) - named.size();
            codeAndText.accept(
                    remark.code(),
                    "%s See %s%s."
                            .formatted(
                                    remark.sentence(),
                                    String.join("; ", named),
                                    more > 0 ? "; and " + more + " more" : ""));
        });
    }
}
