//! The learners. Each has a `fit` that turns a matrix into a predictor.

pub mod bayes;
pub mod ensemble;
pub mod kernel_svm;
pub mod knn;
#[cfg(feature = "neural")]
pub mod mlp;
#[cfg(feature = "neural")]
pub mod network;
#[cfg(feature = "neural")]
pub mod rcnn;
pub mod svm;
pub mod tree;
