#include "app/run.hpp"

#include "core/host_memory.hpp"
#include "core/log.hpp"
#include "core/thread_team.hpp"
#include "core/threads.hpp"
#include "device/backends/devices.hpp"
#include "host/setup/load_mesh.hpp"
#include "io/phase_timers.hpp"
#include "io/progress.hpp"
#include "io/run_summary.hpp"
#include "io/stop_watcher.hpp"
#include "io/wall_time.hpp"

namespace thalweg {
namespace {

std::filesystem::path results_path(const RunOptions& options) {
  if (!options.out.empty()) return options.out;
  const auto file = std::filesystem::absolute(options.case_file).lexically_normal();
  return "results" / (file.stem() == "case" ? file.parent_path().filename() : file.stem());
}

struct Ending {
  std::string status = "finished";
  std::optional<Error> error;  ///< Why it came early.
};

Ending run_time_loop(const Case& settings, Flow& flow, RunOutput& output, StopWatcher watcher) {
  const ScopedTimer timer("time loop");
  Progress progress(settings.length, flow);
  while (!settings.is_finished(flow)) {
    if (const auto reason = watcher.before_step(output)) {
      return {"stopped", Error(ExitCode::stopped_early,
                               fmt::format("stopped by {} after step {} (t = {:.6g}); go on with --restart", *reason,
                                           flow.steps(), flow.time()))};
    }
    const double time_before = flow.time();
    try {
      settings.advance(flow);
    } catch (const Error& error) {
      if (error.code() != ExitCode::solve_failed) throw;
      output.add_checkpoint();
      return {"failed", error};
    }
    output.record_step(time_before);
    progress.update();
  }
  progress.finish();
  return {};
}

}  // namespace

Outcome run_command(const RunOptions& options, const Context& context) {
  const Stopwatch job;
  catch_stop_signals();
  const Communicator& ranks = context.ranks;
  const Case settings = read_case(ranks, options.case_file, options.overrides);
  const ResultsFolder folder(ranks, results_path(options), options.restart);
  const auto executor = context.open_executor();
  PhaseTimers timers(ranks, *executor, options.timeline);

  std::optional<ScopedTimer> setup_timer(std::in_place, "set-up");
  const auto checkpoint = Checkpoint::newest_good(ranks, folder.path() / result_files::checkpoints);
  MeshOptions source = settings.mesh;
  source.keeper = folder.mesh_keeper();
  const LocalMesh mesh = load_mesh(ranks, source, checkpoint ? checkpoint->owned_nodes() : Buffer<GlobalIndex>());
  if (checkpoint) checkpoint->check_mesh(mesh);
  log_line("Mesh: {}, {} nodes, {} cells", mesh.source, mesh.global_nodes(), mesh.global_cells);
  for (const std::string& note : mesh.notes) log_line("  {}", note);
  Flow flow(*executor, mesh, settings.flow);
  if (checkpoint) checkpoint->restore(mesh, flow);
  check_output_names(settings, mesh, flow);
  RunOutput output(folder, settings, mesh, flow, checkpoint);
  if (options.restart && !checkpoint) log_line("There is no checkpoint yet: starting from step 0");
  setup_timer.reset();
  const double setup_seconds = ranks.max(job.seconds());

  const Stopwatch loop;
  const std::int64_t first_step = flow.steps();
  Ending ending;
  with_thread_team([&] { ending = run_time_loop(settings, flow, output, StopWatcher(ranks, settings, job)); });
  const double loop_seconds = ranks.max(loop.seconds());
  if (ending.status != "stopped") output.write_final_state();

  const auto figures = run_figures(mesh, flow);
  const Verdicts verdicts = ending.error ? Verdicts() : judge(settings.expectations, figures);
  Json summary = nest_figures(figures);
  summary.set("status", ending.status)
      .set("device", std::string(name_of(executor->backend())))
      .set("ranks", ranks.size())
      .set("threads", thread_count())
      .set("first_step", first_step)
      .set("setup_s", setup_seconds)
      .set("loop_s", loop_seconds)
      .set("checksum", checksum_of_fields(mesh, flow))
      .set("peak_memory_bytes", ranks.sum(narrow<std::int64_t>(peak_resident_bytes())))
      .set("expectations", verdicts.list);
  if (ending.error) summary.set("message", ending.error->what());
  folder.write(result_files::timers, timers.report(mesh.global_nodes(), flow.steps() - first_step).dump());
  if (const auto& timeline = timers.timeline()) folder.write(result_files::timeline, timeline->trace());
  folder.write(result_files::summary, summary.dump());
  log_line("{} steps took {}, after {} of set-up. The results are in {}", flow.steps() - first_step,
           format_duration(loop_seconds), format_duration(setup_seconds), folder.path().string());
  return {summary, verdicts.all_passed ? ExitCode::success : ExitCode::mismatch, ending.error};
}

}  // namespace thalweg
