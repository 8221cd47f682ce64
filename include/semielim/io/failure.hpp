#pragma once

// How a program ends when it has no result to give.

#include <cstdio>
#include <exception>
#include <new>

#include <semielim/core/errors.hpp>
#include <semielim/io/error.hpp>

namespace semielim::io {

enum ExitStatus { answered = 0, failed = 1, bad_input = 2, has_no_answer = 3 };

/// Prints what() to stderr. Returns 3 for no_answer; 2 for bad input, a bad file or too little memory;
/// else 1.
inline int report_error(std::exception_ptr const& error) {
  auto const print = [](char const* message, ExitStatus status) {
    std::fprintf(stderr, "%s\n", message);
    return status;
  };
  try {
    std::rethrow_exception(error);
  } catch (no_answer const& caught) {
    return print(caught.what(), has_no_answer);
  } catch (std::invalid_argument const& caught) {
    return print(caught.what(), bad_input);
  } catch (file_error const& caught) {
    return print(caught.what(), bad_input);
  } catch (memory_error const& caught) {
    return print(caught.what(), bad_input);
  } catch (std::bad_alloc const&) {
    return print("memory ran out (take a part of the problem, or more machines or a larger one)", bad_input);
  } catch (std::exception const& caught) {
    return print(caught.what(), failed);
  } catch (...) {
    return print("an exception that is no std::exception", failed);
  }
}

}  // namespace semielim::io
