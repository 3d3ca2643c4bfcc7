package io.windrow.engine.tokens;

import io.windrow.engine.job.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Trains a byte-pair tokenizer for the tokenizers library to apply, since that library's Java binding cannot train. A
 * version trains again when its cache is lost, so the result for the same texts must never change.
 */
public final class BpeTrainer {
    private static final String PAD = "[PAD]";
    private static final String UNKNOWN = "[UNK]";

    /** Splits words as the library's Whitespace pre-tokenizer does. */
    private static final Pattern WORD = Pattern.compile("\\w+|[^\\w\\s]+", Pattern.UNICODE_CHARACTER_CLASS);

    private static final int MOST_WORDS = 300_000;
    private static final int LONGEST_WORD = 64;

    private final Map<String, Long> frequencies = new HashMap<>();
    private final Map<Pair, Long> counts = new HashMap<>();
    private final Map<Pair, Set<Word>> holders = new HashMap<>();
    private final NavigableSet<Candidate> candidates = new TreeSet<>(Comparator.comparingLong(Candidate::count)
            .reversed()
            .thenComparing(each -> each.pair().left())
            .thenComparing(each -> each.pair().right()));

    private record Pair(String left, String right) {}

    private record Candidate(Pair pair, long count) {}

    private static final class Word {
        private final long frequency;
        private final List<String> symbols;

        Word(String text, long frequency) {
            this.frequency = frequency;
            this.symbols = new ArrayList<>(
                    text.codePoints().mapToObj(Character::toString).toList());
        }
    }

    /** Counts the words of a text. Once there are {@link #MOST_WORDS} distinct words, new ones are ignored. */
    public void add(String text) {
        WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> word.length() <= LONGEST_WORD
                        && (frequencies.size() < MOST_WORDS || frequencies.containsKey(word)))
                .forEach(word -> frequencies.merge(word, 1L, Long::sum));
    }

    /** Returns a {@code tokenizer.json} in which token 0 is padding and token 1 is an unknown character. */
    public JsonNode train(int vocabularySize, int leastFrequency, Progress progress) {
        List<Word> words = frequencies.entrySet().stream()
                .map(word -> new Word(word.getKey(), word.getValue()))
                .toList();
        Map<String, Long> letters = new TreeMap<>();
        words.forEach(word -> word.symbols.forEach(letter -> letters.merge(letter, word.frequency, Long::sum)));
        Set<String> vocabulary = new LinkedHashSet<>(List.of(PAD, UNKNOWN));
        letters.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(vocabularySize - 2L)
                .map(Map.Entry::getKey)
                .sorted()
                .forEach(vocabulary::add);
        ObjectNode tokenizer = JsonNodeFactory.instance.objectNode().put("version", "1.0");
        tokenizer.putObject("pre_tokenizer").put("type", "Whitespace");
        ObjectNode model = tokenizer.putObject("model").put("type", "BPE").put("unk_token", UNKNOWN);
        ArrayNode merges = model.putArray("merges");
        words.forEach(word -> count(word, 1));
        while (vocabulary.size() < vocabularySize
                && !candidates.isEmpty()
                && candidates.first().count() >= leastFrequency) {
            progress.checkCancelled();
            Pair best = candidates.first().pair();
            vocabulary.add(best.left() + best.right());
            merges.add(best.left() + " " + best.right());
            List.copyOf(holders.getOrDefault(best, Set.of())).forEach(word -> merge(word, best));
        }
        ObjectNode ids = model.putObject("vocab");
        vocabulary.forEach(token -> ids.put(token, ids.size()));
        return tokenizer;
    }

    private void merge(Word word, Pair pair) {
        count(word, -1);
        for (int i = 0; i + 1 < word.symbols.size(); i++) {
            if (word.symbols.get(i).equals(pair.left())
                    && word.symbols.get(i + 1).equals(pair.right())) {
                word.symbols.set(i, pair.left() + word.symbols.remove(i + 1));
            }
        }
        count(word, 1);
    }

    private void count(Word word, int sign) {
        for (int i = 0; i + 1 < word.symbols.size(); i++) {
            Pair pair = new Pair(word.symbols.get(i), word.symbols.get(i + 1));
            long before = counts.getOrDefault(pair, 0L);
            long after = before + sign * word.frequency;
            candidates.remove(new Candidate(pair, before));
            if (after == 0) {
                counts.remove(pair);
                holders.remove(pair);
                continue;
            }
            counts.put(pair, after);
            candidates.add(new Candidate(pair, after));
            Set<Word> holding = holders.computeIfAbsent(pair, unused -> new HashSet<>());
            if (sign > 0) {
                holding.add(word);
            } else {
                holding.remove(word);
            }
        }
    }
}
