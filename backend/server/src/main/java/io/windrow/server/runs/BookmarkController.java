package io.windrow.server.runs;

import io.swagger.v3.oas.annotations.Operation;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.access.Authors;
import io.windrow.server.access.Caller;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.http.Ids;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.idempotency.Writes;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/runs/{id}/bookmarks")
class BookmarkController {
    private final BookmarkRepository repository;
    private final Runs runs;
    private final Writes writes;

    record NewBookmark(long step, @Nullable @Size(max = 200) String name) {}

    BookmarkController(BookmarkRepository repository, Runs runs, Writes writes) {
        this.repository = repository;
        this.runs = runs;
        this.writes = writes;
    }

    @Needs(Role.TRAINER)
    @PostMapping
    @Idempotent
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Mark a step for people to find again; it does not change where a trainer resumes")
    BookmarkRow.Bookmark createBookmark(@PathVariable String id, @Valid @RequestBody NewBookmark request) {
        RunRow run = runs.get(id);
        if (request.step() < 0 || !runs.steps(run).has(request.step())) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/step",
                    "step is %d, which %s does not have. Steps count from 0%s."
                            .formatted(
                                    request.step(),
                                    run.view().label(),
                                    run.totalSteps() == null ? "" : ", and it has " + run.totalSteps()));
        }
        String author = Authors.current();
        return writes.commit(() -> repository
                .saveAndFlush(new BookmarkRow(runs.lock(id), request.step(), request.name(), author))
                .view());
    }

    @Needs(Role.VIEWER)
    @GetMapping
    @Operation(summary = "List a run's bookmarks, newest first")
    Page<BookmarkRow.Bookmark> listBookmarks(@PathVariable String id, Paging paging) {
        List<BookmarkRow> rows = repository.findByRunIdAndPositionLessThanOrderByPositionDesc(
                runs.get(id).id(), paging.afterNumber(Long.MAX_VALUE), Limit.of(paging.fetchSize()));
        return paging.page(rows, BookmarkRow::position).map(BookmarkRow::view);
    }

    @Needs(Role.TRAINER)
    @DeleteMapping("/{bookmark}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a bookmark")
    void deleteBookmark(@PathVariable String id, @PathVariable String bookmark) {
        UUID run = runs.get(id).id();
        BookmarkRow.Bookmark found = Ids.find(
                        "bookmark", bookmark, key -> repository.findByIdAndRunId(key, run), "List the run's bookmarks.")
                .view();
        Caller.requireOwnerOrCurator(found.author(), "delete the bookmark on step " + found.step());
        repository.remove(found.id());
    }
}
