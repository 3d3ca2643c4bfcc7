package io.windrow.engine.tokens;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.job.Progress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BpeTrainerTest {
    private static JsonNode train(int vocabularySize, int leastFrequency, List<String> texts) {
        BpeTrainer trainer = new BpeTrainer();
        texts.forEach(trainer::add);
        return trainer.train(vocabularySize, leastFrequency, Progress.NONE);
    }

    private static List<String> merges(JsonNode tokenizer) {
        return tokenizer
                .at("/model/merges")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    @Test
    void mergesAreThoseOfCountingEveryPairAgainEachTime() {
        Random random = new Random(7);
        List<String> words = Stream.generate(() -> random.ints(1 + random.nextInt(7), 'a', 'e')
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
                .limit(300)
                .toList();
        List<String> spaced =
                words.stream().map(word -> String.join(" ", word.split(""))).collect(Collectors.toList());
        List<String> expected = new ArrayList<>();
        while (true) {
            Map<String, Integer> counts = new TreeMap<>();
            for (String word : spaced) {
                List<String> symbols = List.of(word.split(" "));
                IntStream.range(1, symbols.size())
                        .forEach(i -> counts.merge(symbols.get(i - 1) + " " + symbols.get(i), 1, Integer::sum));
            }
            Map.Entry<String, Integer> best = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
            if (best.getValue() < 3) {
                break;
            }
            expected.add(best.getKey());
            spaced.replaceAll(word ->
                    word.replaceAll("\\b" + best.getKey() + "\\b", best.getKey().replace(" ", "")));
        }

        assertThat(merges(train(1000, 3, words))).hasSizeGreaterThan(20).isEqualTo(expected);
        assertThat(merges(train(10, 3, words))).isEqualTo(expected.subList(0, 4));
    }

    @Test
    void smallVocabularyKeepsTheCommonestLettersAndTheRestAreUnknown() {
        JsonNode tokenizer = train(4, 1, List.of("zzz b", "bb a"));

        assertThat(tokenizer.at("/model/vocab").propertyNames()).containsExactly("[PAD]", "[UNK]", "b", "z");
        assertThat(Tokenizers.fromJson(tokenizer.toString().getBytes(StandardCharsets.UTF_8))
                        .apply(BinaryString.fromString("zab")))
                .containsExactly(3, 1, 2);
    }

    @Test
    void mergesNeverJoinAWordToPunctuation() {
        assertThat(merges(train(100, 1, List.of("né!? né!?")))).containsExactly("! ?", "n é");
    }
}
