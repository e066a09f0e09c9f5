! The best of ten solves through the Fortran module, on the arrays that interfaces.py writes.
program time_solve
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use thalweg
  implicit none
  integer(int64) :: rows, entries, start, finish, rate, best
  integer(int64), allocatable :: offsets(:), columns(:)
  real(real64), allocatable :: values(:), b(:), x(:)
  character(4096) :: path
  type(thalweg_solver) :: solver
  type(thalweg_report) :: report
  integer :: file, status, round

  call get_command_argument(1, path)
  open (newunit=file, file=path, access="stream", status="old")
  read (file) rows, entries
  allocate (offsets(rows + 1), columns(entries), values(entries), b(rows), x(rows))
  read (file) offsets, columns, values, b

  call solver%create(status, device="cpu")
  if (status == thalweg_ok) call solver%setup(offsets + 1, columns + 1, values, status)
  best = huge(best)
  do round = 1, 10
    call system_clock(start, rate)
    if (status == thalweg_ok) call solver%solve(b, x, status, report=report)
    call system_clock(finish)
    best = min(best, finish - start)
  end do
  if (status /= thalweg_ok) error stop thalweg_last_error()
  print '(2(a, g0))', "solve_s=", real(best, real64)/rate, " residual=", report%residual
end program
