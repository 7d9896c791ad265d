from pulje.native._compiled cimport *

ctypedef pulje_partial Partial
ctypedef pulje_state State
