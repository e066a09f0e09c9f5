// A file format for snapshots of the fields.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "io/output_piece.hpp"

namespace thalweg {

struct Snapshot {
  std::string stem;  ///< The names of its files start with this.
  double time = 0;
  std::vector<NodeField> fields;
};

/// What is left to do for a snapshot once the time loop may go on.
struct SnapshotWrite {
  std::function<void()> write;    ///< On every rank, on a thread of its own.
  std::function<void()> publish;  ///< On the root, once all ranks have written.
  std::string index_entry;        ///< Ends with a line break.
};

/// The file that lists all snapshots is `opening`, their entries and `closing`.
struct IndexLayout {
  std::string file, opening, closing;
};

class FieldFormat {
 public:
  virtual ~FieldFormat() = default;
  /// Collective. The format must outlive what it returns.
  [[nodiscard]] virtual SnapshotWrite begin(Snapshot snapshot) = 0;
};

enum class FieldFileFormat { hdf5, vtk };

struct FieldFileOptions {
  FieldFileFormat format = FieldFileFormat::hdf5;
  bool single_precision = false;
  std::map<std::string, std::string> mpi_io_hints;
};

// A format writes into `folder`, which is named "fields" and lies beside the index.

/// One shared HDF5 file for each snapshot, in global order, described by XDMF. Collective.
std::unique_ptr<FieldFormat> make_xdmf_format(const Communicator& ranks, const std::vector<OutputPiece>& pieces,
                                              const std::filesystem::path& folder, const FieldFileOptions& options);
IndexLayout xdmf_index_layout();

/// One VTK XML file for each rank, piece and snapshot.
std::unique_ptr<FieldFormat> make_vtk_format(const Communicator& ranks, const std::vector<OutputPiece>& pieces,
                                             const std::filesystem::path& folder, const FieldFileOptions& options);
IndexLayout vtk_index_layout();

inline IndexLayout index_layout(FieldFileFormat format) {
  return format == FieldFileFormat::vtk ? vtk_index_layout() : xdmf_index_layout();
}

}  // namespace thalweg
