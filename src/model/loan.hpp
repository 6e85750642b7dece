#pragma once

#include <utility>

namespace maquette::detail {

/// Swaps a value into an effect, for one draw.
template <class T>
class Loan {
public:
    Loan(T& lender, T& borrower) : lender_(lender), borrower_(borrower) { std::swap(lender_, borrower_); }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { std::swap(lender_, borrower_); }

private:
    T& lender_;
    T& borrower_;
};

}  // namespace maquette::detail
