! Thalweg's pressure solver for Fortran 2008. Offsets and columns count from 1, and arrays are on the host.
! Compile this file with your program: module files do not carry over between compilers.
module thalweg
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: thalweg_last_error

  integer, parameter, public :: thalweg_ok = 0, thalweg_error = 1, thalweg_bad_input = 2, thalweg_not_converged = 3
  integer(c_int), parameter :: base = 1, host = 0

  type, bind(c), public :: thalweg_report
    integer(c_int) :: iterations = 0
    real(c_double) :: residual = 0
  end type

  type, public :: thalweg_solver
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: create, destroy, set_option, setup, refresh, solve
  end type

  abstract interface
    integer(c_int) function takes_rows(solver, rows, offsets, columns, values, base, memory) bind(c)
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: rows
      integer(c_int64_t), intent(in) :: offsets(*), columns(*)
      real(c_double), intent(in) :: values(*)
      integer(c_int), value :: base, memory
    end function
  end interface
  procedure(takes_rows), bind(c, name="thalweg_setup") :: c_setup
  procedure(takes_rows), bind(c, name="thalweg_refresh") :: c_refresh

  interface
    integer(c_int) function c_create(comm, device, solver) bind(c, name="thalweg_create_f")
      import
      integer(c_int), value :: comm
      character(kind=c_char), intent(in) :: device(*)
      type(c_ptr), intent(out) :: solver
    end function

    integer(c_int) function c_create_serial(device, solver) bind(c, name="thalweg_create_serial")
      import
      character(kind=c_char), intent(in) :: device(*)
      type(c_ptr), intent(out) :: solver
    end function

    integer(c_int) function c_destroy(solver) bind(c, name="thalweg_destroy")
      import
      type(c_ptr), value :: solver
    end function

    integer(c_int) function c_set_option(solver, name, text) bind(c, name="thalweg_set_option")
      import
      type(c_ptr), value :: solver
      character(kind=c_char), intent(in) :: name(*), text(*)
    end function

    integer(c_int) function c_solve(solver, b, x, rtol, atol, memory, report) bind(c, name="thalweg_solve")
      import
      type(c_ptr), value :: solver
      real(c_double), intent(in) :: b(*)
      real(c_double), intent(out) :: x(*)
      real(c_double), value :: rtol, atol
      integer(c_int), value :: memory
      type(thalweg_report), intent(out) :: report
    end function

    type(c_ptr) function c_last_error() bind(c, name="thalweg_last_error")
      import
    end function

    integer(c_size_t) function c_length(text) bind(c, name="strlen")
      import
      type(c_ptr), value :: text
    end function
  end interface

contains

  ! Without a communicator the solver is for this process alone. With mpi_f08, pass comm%mpi_val.
  subroutine create(self, status, comm, device)
    class(thalweg_solver), intent(inout) :: self
    integer, intent(out) :: status
    integer, intent(in), optional :: comm
    character(*), intent(in), optional :: device
    character(:), allocatable :: name
    call self%destroy(status)
    name = "auto"
    if (present(device)) name = trim(device)
    if (present(comm)) then
      status = c_create(comm, name//c_null_char, self%handle)
    else
      status = c_create_serial(name//c_null_char, self%handle)
    end if
  end subroutine

  subroutine destroy(self, status)
    class(thalweg_solver), intent(inout) :: self
    integer, intent(out) :: status
    status = c_destroy(self%handle)
    self%handle = c_null_ptr
  end subroutine

  subroutine set_option(self, name, text, status)
    class(thalweg_solver), intent(inout) :: self
    character(*), intent(in) :: name, text
    integer, intent(out) :: status
    status = c_set_option(self%handle, trim(name)//c_null_char, trim(text)//c_null_char)
  end subroutine

  subroutine setup(self, offsets, columns, values, status)
    class(thalweg_solver), intent(inout) :: self
    integer(c_int64_t), intent(in) :: offsets(:), columns(*)
    real(c_double), intent(in) :: values(*)
    integer, intent(out) :: status
    status = c_setup(self%handle, size(offsets, kind=c_int64_t) - 1, offsets, columns, values, base, host)
  end subroutine

  subroutine refresh(self, offsets, columns, values, status)
    class(thalweg_solver), intent(inout) :: self
    integer(c_int64_t), intent(in) :: offsets(:), columns(*)
    real(c_double), intent(in) :: values(*)
    integer, intent(out) :: status
    status = c_refresh(self%handle, size(offsets, kind=c_int64_t) - 1, offsets, columns, values, base, host)
  end subroutine

  subroutine solve(self, b, x, status, rtol, atol, report)
    class(thalweg_solver), intent(inout) :: self
    real(c_double), intent(in) :: b(*)
    real(c_double), intent(out) :: x(*)
    integer, intent(out) :: status
    real(c_double), intent(in), optional :: rtol, atol
    type(thalweg_report), intent(out), optional :: report
    real(c_double) :: relative, absolute
    type(thalweg_report) :: outcome
    relative = 1e-8_c_double
    absolute = 0
    if (present(rtol)) relative = rtol
    if (present(atol)) absolute = atol
    status = c_solve(self%handle, b, x, relative, absolute, host, outcome)
    if (present(report)) report = outcome
  end subroutine

  function thalweg_last_error() result(message)
    character(:), allocatable :: message
    character(kind=c_char), pointer :: letters(:)
    call c_f_pointer(c_last_error(), letters, [c_length(c_last_error())])
    allocate (character(size(letters)) :: message)
    message = transfer(letters, message)
  end function

end module
