! Each rank holds 1000 rows of a rod's system.
program rod
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use mpi_f08
  use thalweg
  implicit none
  integer, parameter :: rows = 1000
  integer(int64) :: offsets(rows + 1), columns(3*rows), first, total, row, column, next
  real(real64) :: values(3*rows), b(rows), u(rows), h, x
  type(thalweg_solver) :: solver
  type(thalweg_report) :: report
  integer :: rank, ranks, status

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  first = rank*rows
  total = ranks*rows
  h = 1.0_real64/(total + 1)
  next = 1
  do row = first + 1, first + rows
    offsets(row - first) = next
    do column = max(1_int64, row - 1), min(total, row + 1)
      columns(next) = column
      values(next) = merge(2, -1, column == row)
      next = next + 1
    end do
  end do
  offsets(rows + 1) = next
  b = 2*h*h

  call solver%create(status, comm=MPI_COMM_WORLD%mpi_val)
  if (status == thalweg_ok) call solver%setup(offsets, columns, values, status)
  if (status == thalweg_ok) call solver%solve(b, u, status, report=report)
  if (status /= thalweg_ok) error stop thalweg_last_error()
  call solver%destroy(status)
  call MPI_Finalize()

  x = (first + rows/2)*h
  print '(i0, a, es8.1)', report%iterations, " iterations, error", abs(u(rows/2) - x*(1 - x))
  if (.not. abs(u(rows/2) - x*(1 - x)) < 1e-8_real64) error stop 1
end program
