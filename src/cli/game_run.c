#include "cli/game_run.h"

#include <string.h>
#include <unistd.h>

#include "cli/workers.h"
#include "system/parallel.h"
#include "json/put.h"

enum { MOST_THREADS = 256 };

typedef struct run {
    sp_arena *arena;
    sp_error *err;
    sp_input request;
    sp_style style;
    int64_t threads;
    sp_printer printer;
    sp_workers *workers; /* started by the first game that is one of many */
} run;

static const char *field_of(const char *flag)
{
    char name[32] = "";
    for (size_t i = 0; flag[i] && i + 1 < sizeof name; i++)
        name[i] = flag[i] == '-' ? '_' : flag[i];
    const sp_names lists[] = {sp_query_fields, sp_case_fields};
    for (size_t list = 0; list < SP_COUNT(lists); list++)
        for (sp_names field = lists[list]; *field; field++)
            if (strcmp(*field, name) == 0)
                return *field;
    return NULL;
}

/* `claims` from its two flags, or NULL in `*out` if neither is given. */
static bool spell_claims(const char **out, sp_arena *arena, const sp_arguments *arguments, sp_error *err)
{
    const char *lists[SP_COLORS] = {NULL, sp_flag_value(arguments, "black-claim"),
                                    sp_flag_value(arguments, "white-claim")};
    *out = NULL;
    if (!lists[SP_BLACK] && !lists[SP_WHITE])
        return true;
    sp_buf claims = {0};
    sp_put_object(&claims, NULL);
    SP_EACH_COLOR (color) {
        sp_put_object(&claims, sp_color_name(color));
        sp_put_string(&claims, "dead",
                      sp_text_is_any_case(sp_text_of(lists[color]), "none") ? "" : lists[color]);
        sp_put_object_end(&claims);
    }
    sp_put_object_end(&claims);
    *out = claims.failed ? NULL : sp_arena_copy(arena, sp_buf_text(&claims));
    sp_buf_free(&claims);
    return *out || sp_fail_memory(err);
}

static bool read_request(run *job, const sp_arguments *arguments)
{
    sp_parameter *parameters = SP_NEW(job->arena, sp_parameter, SP_MAX_FLAGS + 1);
    const char *claims;
    if (!parameters)
        return sp_fail_memory(job->err);
    if (!spell_claims(&claims, job->arena, arguments, job->err))
        return false;
    size_t count = 0;
    for (size_t i = 0; arguments->command->flags[i].name; i++) {
        const char *field = arguments->given[i] ? field_of(arguments->command->flags[i].name) : NULL;
        if (field)
            parameters[count++] =
                (sp_parameter){field, arguments->values[i] ? arguments->values[i] : "false"};
    }
    if (claims)
        parameters[count++] = (sp_parameter){"claims", claims};
    job->request = (sp_input){.body = sp_text_of(NULL), .parameters = parameters, .parameter_count = count};
    return true;
}

static bool read_style(sp_style *style, const sp_arguments *arguments, sp_error *err)
{
    static const char *const FORMATS[] = {[SP_FORMAT_JSON] = "json",
                                          [SP_FORMAT_TEXT] = "text",
                                          [SP_FORMAT_SVG] = "svg",
                                          [SP_FORMAT_SGF] = "sgf",
                                          [SP_FORMAT_CSV] = "csv"};
    const char *name = sp_flag_value(arguments, "format");
    bool as_json = sp_flag_is_set(arguments, "json"), as_csv = sp_flag_is_set(arguments, "csv");
    if ((name != NULL) + as_json + as_csv > 1)
        return sp_fail(err, SP_E_BAD_VALUE, "give only one of --format, --json and --csv");
    int64_t least_priority = SP_PRIORITY_NONE;
    if (style->task == SP_TASK_ADJUDICATE &&
        !sp_flag_int(&least_priority, arguments, "min-priority", 0, SP_PRIORITY_WRONG_WINNER, err))
        return false;
    style->least_priority = (sp_priority)least_priority;
    style->is_brief = !name;
    style->names_source = sp_flag_is_set(arguments, "source");
    name = name ? name : as_json ? "json" : as_csv ? "csv" : "text";
    for (style->format = 0; style->format < SP_COUNT(FORMATS); style->format++)
        if (sp_text_is_any_case(sp_text_of(name), FORMATS[style->format]))
            return true;
    return sp_fail(err, SP_E_BAD_VALUE, "--format must be text, json, csv, svg or sgf, not \"%s\"", name);
}

/* A mistyped flag should be one message, not one a game. Faults that depend on the game are left to it. */
static bool check_flags(const run *job)
{
    sp_input probe = job->request;
    probe.body = sp_text_of("(;)");
    sp_answer answer;
    return sp_answer_read(&answer, job->arena, job->style.task, &probe, job->err) ||
           job->err->code == SP_E_BAD_POINT || job->err->code == SP_E_BAD_SETUP;
}

static bool judge_alone(run *job, const sp_found_game *game)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    if (!arena)
        return sp_fail_memory(job->err);
    sp_judged judged = {0};
    sp_judge_game(&judged, arena, game, &job->style);
    sp_printer_add(&job->printer, &judged, game->input.body.length);
    sp_judged_free(&judged);
    sp_arena_free(arena);
    return true;
}

static bool receive(void *context, const sp_found_game *game)
{
    run *job = context;
    if (job->workers)
        return sp_workers_add(job->workers, game, job->err);
    job->style.is_one_of_many |= game->number > 0;
    if (!job->style.is_one_of_many)
        return judge_alone(job, game);
    if (job->style.format == SP_FORMAT_SVG)
        return sp_fail(job->err, SP_E_SEVERAL_GAMES,
                       "an SVG shows one game; name a file that holds only one");
    return check_flags(job) && sp_workers_new(&job->workers, (int)job->threads, &job->printer, job->err) &&
           sp_workers_add(job->workers, game, job->err);
}

static bool has_game_in_flags(const sp_arguments *arguments)
{
    return sp_flag_is_set(arguments, "moves") || sp_flag_is_set(arguments, "board") ||
           sp_flag_is_set(arguments, "setup");
}

static bool judge_files(run *job, const sp_arguments *arguments)
{
    char *standard_input[] = {"-"};
    size_t count = arguments->operand_count;
    if (!count && isatty(STDIN_FILENO))
        return sp_fail(job->err, SP_E_BAD_VALUE,
                       "name a file or folder, or - for standard input; see `shinpan %s --help`",
                       arguments->command->name);
    sp_files files;
    if (!sp_files_list(&files, job->arena, count ? arguments->operands : standard_input, count ? count : 1,
                       job->err))
        return false;
    job->style.is_one_of_many = files.count > 1 || files.has_folder;
    sp_printer_start(&job->printer, &job->style, files.total_size);
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < files.count; i++)
        goes_on = sp_file_each_game(&files.items[i], sp_flag_is_set(arguments, "jsonl"), &job->request,
                                    receive, job);
    sp_workers_finish(job->workers);
    sp_printer_finish(&job->printer, files.skipped);
    return goes_on;
}

static bool judge_flags(run *job)
{
    sp_printer_start(&job->printer, &job->style, 0);
    bool is_judged = judge_alone(job, &(sp_found_game){.path = "", .input = job->request});
    sp_printer_finish(&job->printer, 0);
    return is_judged;
}

bool sp_run_games(int *status, const sp_arguments *arguments, sp_task task, sp_error *err)
{
    run job = {
        .arena = sp_arena_new(SIZE_MAX / 2), .err = err, .style.task = task, .threads = sp_core_count()};
    if (!job.arena)
        return sp_fail_memory(err);
    bool has_run = read_request(&job, arguments) && read_style(&job.style, arguments, err) &&
                   sp_flag_int(&job.threads, arguments, "jobs", 1, MOST_THREADS, err) &&
                   (!arguments->operand_count && has_game_in_flags(arguments) ? judge_flags(&job)
                                                                              : judge_files(&job, arguments));
    *status = job.printer.status;
    sp_arena_free(job.arena);
    return has_run;
}
