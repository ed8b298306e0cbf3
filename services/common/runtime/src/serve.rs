//! The part of a gRPC face that is the same for every method.

/// Implements a generated server trait, by handing each call to the method of that name on a service.
///
/// Each method takes the request's message, and those `with_caller` take the [`Caller`](crate::Caller) before it.
/// The macro writes the whole `impl`, since `async_trait` cannot see into a macro within one.
#[macro_export]
macro_rules! serve {
    (
        impl $api:ident for $server:ty, by |$this:ident| $service:expr;
        $(type $stream:ident = $replies:ty;)*
        with_caller { $($checked:ident($checked_request:ty) -> $checked_response:ty;)* }
        without_caller { $($method:ident($request:ty) -> $response:ty;)* }
    ) => {
        #[::tonic::async_trait]
        impl $api for $server {
            $(type $stream = $replies;)*

            $(async fn $checked(
                &self,
                request: ::tonic::Request<$checked_request>,
            ) -> $crate::Reply<::tonic::Response<$checked_response>> {
                let ($this, caller) = (self, $crate::Caller::of(&request));
                $service.$checked(caller, request.into_inner()).await.map(::tonic::Response::new)
            })*

            $(async fn $method(
                &self,
                request: ::tonic::Request<$request>,
            ) -> $crate::Reply<::tonic::Response<$response>> {
                let $this = self;
                $service.$method(request.into_inner()).await.map(::tonic::Response::new)
            })*
        }
    };
}
